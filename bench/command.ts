// `npm run bench:features` runs this too. Alone, with no build: `npx tsx bench/command.ts`.
import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { startPrivatePostgres } from "@/cli/postgres/private-postgres";
import { readStanding } from "@/db/stores/standing";
import { listUsers } from "@/db/stores/users";
import { writeText } from "@/lib/files/text-files";
import { runtimeFor } from "@/lib/runtime/caller";
import { guardedSandbox } from "@/lib/sandbox/guarded-sandbox";
import type { Sandbox } from "@/lib/sandbox/sandbox";
import { heldKey } from "@/lib/terminal/held";
import { execRequest } from "@/lib/terminal/schemas";
import { startCommand } from "@/lib/terminal/start-command";
import type { BuiltInTool } from "@/lib/tools/context";
import { runCommand } from "@/lib/tools/workspace/run-command";
import { undoable } from "@/lib/undo/undoable";
import { startApp } from "@/tests/support/app";
import { toolCaller } from "@/tests/support/call-tool";
import { median } from "./measures";

const WARM_UP = 3;
const SAMPLES = 25;
/** Less than any model or thumb takes between two commands. */
const PAUSE_MS = 100;
const TARGET = 8;
const COMMAND = "echo started";
const BASH = ["/bin/bash", "--norc", "-c", COMMAND];
const [FOLDERS, FILES_IN_EACH] = [500, 10];

// Unlike the tests' database, it syncs to disk, and the terminal's command waits for that.
const dataDir = mkdtempSync(`${tmpdir()}/a0p-bench-`);
const postgres = await startPrivatePostgres({ dataDir });
process.env.A0P_TEST_POSTGRES_URL = postgres.url;
const app = await startApp({ A0P_SANDBOX: "bubblewrap" });
const [owner] = await listUsers(app.runtime.database.db);
const user = runtimeFor(app.runtime, owner?.id ?? "");
const workspace = await app.runtime.storage.workspace(user.userId);
const { settings } = await readStanding(user);

const small = fork(`${import.meta.dirname}/bare-process.js`, { execArgv: [] });

/** Runs the command to its end, and gives the time until its first output. */
type Way = () => Promise<number>;

const spawned =
  (...words: string[]): Way =>
  async () => {
    small.send(words);
    const [{ ms }] = await once(small, "message");
    if (ms === undefined) throw new Error(`${words[0]} printed nothing.`);
    return ms;
  };

const timed =
  (run: (heard: (text: string) => void) => Promise<unknown>): Way =>
  async () => {
    const began = performance.now();
    let ms: number | undefined;
    await run((text) => {
      if (text === "started\n") ms ??= performance.now() - began;
    });
    if (ms === undefined) throw new Error("The command did not print what it should.");
    return ms;
  };

/** `run_command` as a turn has it, from the moment that the tool door lets it through. */
const asTool = (tool: BuiltInTool) =>
  timed(async (onOutput) => {
    async function sandbox(): Promise<Sandbox> {
      const guarded = await guardedSandbox(user, settings);
      return { ...guarded, run: (request) => guarded.run({ ...request, onOutput }) };
    }
    const ids = { conversationId: "bench", turnId: randomUUID(), callId: randomUUID() };
    const call = toolCaller([tool], { ...ids, user, sandbox, workspace: async () => workspace });
    const { notice } = await call(tool.name, { command: COMMAND });
    if (notice) throw new Error(notice);
  });

const inTheTerminal = timed(async (heard) => {
  const id = await startCommand(user, execRequest.parse({ command: COMMAND }));
  const held = app.runtime.commands.get(heldKey({ userId: user.userId, id }));
  held?.changes.on("change", () => heard(held.output));
  await held?.ended;
});

const WAYS: Record<string, Way> = {
  bare: spawned(...BASH),
  "bubblewrap alone": spawned("bwrap", "--unshare-all", "--ro-bind", "/", "/", ...BASH),
  "the terminal": inTheTerminal,
  "`run_command`": asTool(runCommand),
  "with Undo's snapshot": asTool(undoable(runCommand)),
};

/** The ways take turns, so that whatever else the machine does bears on all alike. */
async function measure(
  what: string,
  beforeEach: () => Promise<unknown> = () => sleep(PAUSE_MS),
): Promise<void> {
  const ways = Object.values(WAYS).map((way) => ({ way, samples: [] as number[] }));
  for (let at = -WARM_UP; at < SAMPLES; at++) {
    for (const { way, samples } of ways) {
      await beforeEach();
      const ms = await way();
      if (at >= 0) samples.push(ms);
    }
  }
  const [bare = 0, ...others] = ways.map(({ samples }) => median(samples));
  const cells = others.map(
    (ms) => `${ms.toFixed(0)} ms, ${(ms / bare).toFixed(1)} ×${ms / bare > TARGET ? " (missed)" : ""}`,
  );
  console.log(`| ${what} | ${bare.toFixed(1)} ms | ${cells.join(" | ")} |`);
}

try {
  const who = process.getuid?.() === 0 ? "root" : "an ordinary user";
  console.log(`| A command's first output, as ${who} (≤ ${TARGET} ×) | ${Object.keys(WAYS).join(" | ")} |`);
  console.log("| --- | --- | --- | --- | --- | --- |");
  await measure("an empty workspace");
  for (let folder = 0; folder < FOLDERS; folder++) {
    const path = `${workspace}/modules/${folder % 50}/${folder}`;
    mkdirSync(path, { recursive: true });
    for (let file = 0; file < FILES_IN_EACH; file++) writeFileSync(`${path}/${file}.js`, "export {};\n");
  }
  const first = await inTheTerminal();
  await sleep(1000);
  await measure(`${FOLDERS * FILES_IN_EACH} files in ${FOLDERS} folders`);
  await measure("the same, each after a file was saved", async () => {
    await sleep(PAUSE_MS);
    await writeText(user, { path: "modules/0/0/0.js", content: `// ${performance.now()}\n` });
  });
  await measure("the same, with no pause between commands", async () => {});
  console.log(`| the first after those files were added | | | ${first.toFixed(0)} ms | | |`);
} finally {
  small.disconnect();
  await app.stop();
  await postgres.stop();
  rmSync(dataDir, { recursive: true, force: true });
}
