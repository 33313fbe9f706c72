import { cpus, totalmem } from "node:os";
import { InvalidArgumentError, Option, program } from "commander";
import { messageOf } from "@/engine/errors";
import { query } from "@/tests/support/database";
import { chatTarget } from "./client";
import { browserRows } from "./headline/browser";
import { crowdRows } from "./headline/crowd";
import { engineRows } from "./headline/engine";
import { firstTokenRows } from "./headline/first-token";
import { longConversationRows } from "./headline/long-conversation";
import { idleRows, openStreamRows, restedRows } from "./headline/memory";
import { type PeerOptions, peerCell, reachPeer, type Scene } from "./headline/peer";
import { promptRows } from "./headline/prompt";
import { startRows } from "./headline/start";
import { isMissed, type Row, tableOf } from "./headline/table";
import { CLIENTS, throughputRows } from "./headline/throughput";
import { toolRoundRows } from "./headline/tool-round";
import { turnsPerSecond } from "./measures";
import { startStage } from "./stage";

const PEER_MODEL_PORT = 4010;

const ON_A_NEW_SERVER = { idle: idleRows, prompt: promptRows };
const WARMED_UP = {
  "first-token": firstTokenRows,
  "tool-round": toolRoundRows,
  turns: throughputRows,
  engine: engineRows,
  "long-conversation": longConversationRows,
  rested: restedRows,
  streams: openStreamRows,
  start: startRows,
  browser: browserRows,
  crowd: crowdRows,
};

function checked<T>(expected: string, read: (text: string) => T | undefined) {
  return (text: string): T => {
    const value = read(text);
    if (value === undefined) throw new InvalidArgumentError(`Give ${expected}.`);
    return value;
  };
}
const whole = checked("a whole number", (text) => (/^\d+$/.test(text) ? Number(text) : undefined));
const httpUrl = checked("an http:// address", (text) =>
  URL.parse(text)?.protocol === "http:" ? text : undefined,
);
const call = checked(`a name and JSON, as in 'read {"path":"a.txt"}'`, (text) =>
  /^(\S+) (\{.*\})$/.exec(text)?.slice(1),
);

const options = program
  .name("npm run bench --")
  .description(
    "Measures a0p against bare streamText. Exits with 1 if a figure that must be reached is missed.",
  )
  .addOption(
    new Option("--only <parts...>", "measure only these").choices(
      Object.keys({ ...ON_A_NEW_SERVER, ...WARMED_UP }),
    ),
  )
  .option("--peer <url>", "an OpenAI-compatible agent on this machine, to measure too", httpUrl)
  .option("--peer-key <key>", "its API key")
  .option("--peer-model <id>", "its name for the agent (default: the first that it lists)")
  .option("--peer-pid <pid>", "its process, for the memory rows", whole)
  .option("--peer-tool <call>", "a harmless call of one of its tools, for the tool round", call)
  .option("--model-port <port>", `where the model listens for the peer (default: ${PEER_MODEL_PORT})`, whole)
  .parse()
  .opts<Partial<PeerOptions> & { only?: string[]; modelPort?: number }>();

async function measure(
  scene: Scene,
  parts: Record<string, (scene: Scene) => Promise<Row[]>>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, part] of Object.entries(parts)) {
    if (options.only && !options.only.includes(name)) continue;
    console.error(`Measuring: ${name}`);
    rows.push(...(await part(scene)));
  }
  return rows;
}

async function warmUp({ floor, server, peer }: Scene): Promise<void> {
  for (const target of [chatTarget(floor.url), chatTarget(server.url, server.ownerToken)])
    await turnsPerSecond(target, CLIENTS, 8, 5);
  await peerCell(peer, async ({ target }) => String(await turnsPerSecond(target, CLIENTS, 8, 5)));
}

async function conditions({ server }: Scene): Promise<string> {
  const chain = await (await server.api("/api/audit/verify")).json();
  if (!chain.valid) throw new Error(`The audit chain is broken: ${chain.problem}`);
  const [{ version, synced }] = await query(
    server.databaseUrl,
    `select split_part(current_setting('server_version'), ' ', 1) as version,
      current_setting('fsync') = 'on' and current_setting('synchronous_commit') = 'on' as synced`,
  );
  return [
    `${cpus().length} × ${cpus()[0]?.model}, ${(totalmem() / 2 ** 30).toFixed(0)} GiB`,
    `Node ${process.version}`,
    `PostgreSQL ${version}, commits ${synced ? "synced" : "NOT synced"}`,
    `${chain.events} audit events verified`,
  ].join("; ");
}

async function run(): Promise<void> {
  const { peer: url, modelPort = url ? PEER_MODEL_PORT : 0 } = options;
  const stage = await startStage(modelPort);
  try {
    const scene = {
      ...stage,
      peer: url ? await reachPeer({ ...options, peer: url }, stage.model) : undefined,
    };
    const rows = await measure(scene, ON_A_NEW_SERVER);
    await warmUp(scene);
    rows.push(...(await measure(scene, WARMED_UP)));
    console.log(`\n${await conditions(scene)}\n\n${tableOf(rows, Boolean(url))}`);
    if (rows.some(isMissed)) process.exitCode = 1;
  } finally {
    await stage.stop();
  }
}

await run().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});
