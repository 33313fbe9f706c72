import { expect, it } from "vitest";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat, toolsOf } from "@/tests/support/chat";
import { withEveryProvider } from "@/tests/support/providers";

const world = withEveryProvider();

async function turn(...steps) {
  const standIn = world.standIns.gateway;
  standIn.script = rounds(...steps, "Done.");
  const chat = openChat(world.app);
  const answer = await chat.say("go", { slot: "gateway" });
  return { chat, answer, ...standIn.requests.at(-1) };
}

const pointedTo = (result) => JSON.parse(/read_output (\{.*\})/.exec(result)[1]);

it("shapes a test log, shows the saving, and keeps the whole to read and search", async () => {
  const command = `seq -f 'ok %g - passes' 3000; printf '\\033[31mnot ok 3001 - breaks\\033[0m\\n'; seq -f 'ok %g - too' 3002 6000; exit 1`;
  const reread = (input) => (request) => call("read_output", { ...pointedTo(request.results[0]), ...input });
  const { chat, answer, results } = await turn(
    call("run_command", { command }),
    reread({}),
    reread({ pattern: "(?i)^OK 4321 " }),
    (request) => reread({ offset: Number.parseInt(request.results[2], 10) })(request),
    reread({ failures: true }),
    reread({ pattern: "(" }),
  );
  expect(results[0]).toMatch(/^\[Exit code 1\]\nnot ok 3001 - breaks\nok 6000 - too\n\[5998 lines of passed/);
  expect(results[1]).toContain("\nok 2 - passes\n");
  expect(results[2]).toMatch(/^\d+: ok 4321 - too$/);
  expect(results[3]).toMatch(/^ok 4321 - too\nok 4322/);
  expect(results[4]).toBe("not ok 3001 - breaks");
  expect(results[5]).toContain("Invalid regular expression");

  const saved = toolsOf(answer)[0].toolMetadata.savedTokens;
  expect(saved).toBeGreaterThan(30_000);
  expect(answer.metadata.savedTokens.shaped).toBe(saved);
  expect(toolsOf(await chat.settled())[0].toolMetadata).toEqual({ savedTokens: saved });
});

it("leaves a file as it is, and cuts a long one after a line that it names", async () => {
  const log = "ok 1 - same\n".repeat(100).trim();
  const source = Array.from({ length: 900 }, (_, index) => `const line${index + 1} = 1;`).join("\r\n");
  const { results, declared } = await turn(
    call("write_file", { path: "a.log", content: log }),
    call("write_file", { path: "a.ts", content: source }),
    call("run_command", { command: "cat a.log" }),
    call("read_file", { path: "a.log" }),
    call("read_file", { path: "a.ts", offset: 101 }),
    (request) => call("read_output", pointedTo(request.results[4])),
  );
  expect(results.slice(2, 4)).toEqual([log, log]);
  expect(results[4].length).toBeLessThanOrEqual(4000);
  const [, last, next] =
    /line(\d+) = 1;\n\[Lines 101-\1 of 900\. Read on with offset (\d+).*file_outline/.exec(results[4]);
  expect(Number(next)).toBe(Number(last) + 1);
  expect(results[5]).toMatch(new RegExp(`^const line${next} `));
  expect(declared).toContain("file_outline");
});

it("removes a secret that colours have split, from what is shown and what is stored", async () => {
  const token = `a0p_${"x".repeat(20)}\\033[1m${"y".repeat(23)}`;
  const { results } = await turn(
    call("run_command", { command: `printf '${token}\\n' | tee key.txt; seq 5000` }),
    (request) => call("read_output", { ...pointedTo(request.results[0]), offset: 0 }),
    call("read_file", { path: "key.txt" }),
  );
  for (const result of results) expect(result).toMatch(/^\[secret removed\]/);
});
