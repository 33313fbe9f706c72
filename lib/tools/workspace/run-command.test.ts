import { expect, test } from "vitest";
import { openSandbox } from "@/lib/sandbox/open-sandbox";
import { toolCaller } from "@/tests/support/call-tool";
import { scratchWorkspace } from "@/tests/support/scratch-workspace";
import { workspaceTools } from "./index";
import { runCommand } from "./run-command";

async function setUp(context = {}) {
  const { workspace } = await scratchWorkspace();
  return toolCaller(workspaceTools, { workspace: async () => workspace, ...context });
}

test("commands and file tools change each other's files", async () => {
  const call = await setUp();
  await call("write_file", { path: "d/a", content: "1\n" });
  expect(await call("run_command", { command: "echo 2 >> d/a" })).toMatchObject({
    text: "(no output)",
    failed: false,
    untrusted: false,
  });
  await call("edit_file", { path: "d/a", old_text: "2", new_text: "two" });
  expect((await call("run_command", { command: "echo 3 >> d/a; cat d/a" })).text).toBe("1\ntwo\n3");
});

test("says first how a command ended", async () => {
  const call = await setUp();
  expect(await call("run_command", { command: "echo no; exit 2" })).toMatchObject({
    text: "[Exit code 2]\nno",
    failed: true,
  });
  const hurried = await setUp({ commandTimeoutMs: 100 });
  expect((await hurried("run_command", { command: "sleep 60" })).text).toContain("time limit of 0.1 s");
});

test("points to `hosts` when a command misses the network, and distrusts output once it has them", async () => {
  const call = await setUp();
  expect((await call("run_command", { command: "curl -sS https://site.test" })).text).toContain("in `hosts`");
  expect((await call("run_command", { command: "true", hosts: ["site.test"] })).untrusted).toBe(true);
});

test("just-bash comes with a notice", async () => {
  const call = await setUp({ sandbox: () => openSandbox({ prefer: "just-bash" }) });
  expect((await call("run_command", { command: "true" })).notice).toContain("just-bash");
});

test("hosts are exact, and have one spelling", () => {
  const hosts = ["GitHub.com", "github.com.", "bücher.example:8443"];
  expect(runCommand.reach({ command: "x", hosts })).toEqual({
    hosts: ["github.com", "xn--bcher-kva.example:8443"],
  });
  for (const host of ["*.github.com", "https://github.com", "a b", ""]) {
    expect(runCommand.input.safeParse({ command: "x", hosts: [host] }).error.message).toContain(
      "one exact host",
    );
  }
});

test("a summary is one short line", () => {
  expect(runCommand.summarize({ command: `a\n\u202eb ${"c".repeat(200)}` })).toMatch(/^Run a b c{75}…$/);
});
