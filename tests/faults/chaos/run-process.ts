import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@/cli/root";
import { until } from "../../support/chat";
import { diceOf } from "../dice";
import { startOutside } from "../load/outside";
import { enrol, newPeople } from "../load/people";
import { newRecords } from "../load/records";
import { startLoad } from "../load/start-load";
import { stopOnSignals } from "../stop-on-signals";
import { runChecks } from "./checks";
import { gatherEvidence, unfinished } from "./evidence";
import { FAULTS, FULL_DISK } from "./faults";
import { printReport } from "./report";
import { PATIENCE_MS, startServers } from "./servers";
import { isSmallDisk } from "./small-disk";

/** So high that $10 of credits soon run out. */
const PRICE = { input: 20, output: 40 };
const LOG_FILE = join(ROOT, ".cache", "chaos.log");

const { faults, seed, folder } = JSON.parse(process.argv[2]);
const records = newRecords();
const people = newPeople();
const outside = await startOutside(records, people, PRICE);
const cluster = await startServers(join(folder, "data"), outside.env);
const { servers, sql, dataDir } = cluster;

async function stop() {
  await Promise.all([cluster.stop(), outside.stop()]);
  const logs = [
    ...servers.map(({ output }) => output()),
    readFileSync(join(dataDir, "postgres.log"), "utf8"),
  ];
  writeFileSync(LOG_FILE, logs.join("\n\n"));
}
stopOnSignals(stop);

/** Each round has every kind once, in an order of its own. */
async function strike(stage) {
  const kinds = Object.keys(FAULTS).filter((kind) => kind !== FULL_DISK || isSmallDisk(folder));
  const [struck, round] = [[], []];
  while (struck.length < faults) {
    const due = stage.load.done() + stage.dice.between(4, 16);
    await until(() => stage.load.done() >= due, PATIENCE_MS);
    if (round.length === 0) round.push(...stage.dice.shuffled(kinds));
    const kind = round.pop();
    const form = await FAULTS[kind](stage);
    await cluster.recovered();
    console.log(`${struck.push({ kind, form })}. ${kind}: ${form}`);
  }
  return struck;
}

try {
  const [{ fsync }] = await sql("show fsync");
  console.log(`Seed ${seed}: two servers and their PostgreSQL, with fsync ${fsync}. Logs go to ${LOG_FILE}.`);
  await enrol(servers[0], people);
  const load = startLoad({ seed, servers, people, records, stripe: outside.stripe, pauseMs: 50 });
  const stage = { ...cluster, folder, records, people, outside, load, dice: diceOf(`${seed} faults`) };
  const struck = await strike(stage);
  await load.finish(PATIENCE_MS);
  // What is still unfinished after that is in the evidence.
  await until(async () => (await unfinished(sql)).length === 0, PATIENCE_MS).catch(() => {});

  const evidence = await gatherEvidence(stage);
  const results = runChecks(evidence);
  printReport(struck, evidence, results);
  process.exitCode = Object.values(results).flat().length > 0 ? 1 : 0;
} catch (error) {
  console.error("The run could not go on:", error, records.surprises);
  process.exitCode = 1;
}
await stop();
// The lanes of a run that broke off would try again for ever.
process.exit();
