import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../../support/chat";
import { startServer } from "../../support/server";
import { startOutside } from "../load/outside";
import { enrol, newPeople } from "../load/people";
import { newRecords } from "../load/records";
import { startLoad } from "../load/start-load";
import { readOptions } from "../options";
import { stopOnSignals } from "../stop-on-signals";
import { trendOf } from "./trend";

const SAMPLES = 60;
const PAUSE_MS = 1500;
/** With shorter messages, the bounded cache of histories would still be filling when the run ends. */
const PASTED_CHARS = 16_000;
const MEASURES = [
  { key: "rss", label: "resident", allowedMiB: 25 },
  { key: "heap", label: "heap after GC", allowedMiB: 5 },
  { key: "external", label: "buffers after GC", allowedMiB: 5 },
];

const { minutes, seed } = readOptions({ minutes: 30, seed: 1 });
const records = newRecords();
const people = newPeople();
const outside = await startOutside(records, people, { input: 1, output: 2 });
const probe = new URL("probe-process.js", import.meta.url);
const server = await startServer({ env: { ...outside.env, NODE_OPTIONS: `--import=${probe}` } });

async function sampleMemory() {
  const known = server.output().length;
  process.kill(server.pid, "SIGUSR2");
  const [, json] = await until(() => /^memory (.*)\n/m.exec(server.output().slice(known)), 120_000);
  const bytes = JSON.parse(json);
  return Object.fromEntries(MEASURES.map(({ key }) => [key, bytes[key] / 2 ** 20]));
}

function describeTrend({ since, from, to, perMinute, isFlat }, allowedMiB) {
  const line = `${from.toFixed(1)} to ${to.toFixed(1)} MiB since minute ${since.toFixed(1)}, ${perMinute.toFixed(2)} a minute`;
  return `${line}: ${isFlat ? "flat" : `NOT FLAT, as it may rise by ${allowedMiB}`}`;
}

const stop = () => Promise.all([server.stop(), outside.stop()]);
stopOnSignals(stop);
try {
  await enrol(server, people);
  const load = startLoad({
    seed,
    servers: [server],
    people,
    records,
    stripe: outside.stripe,
    pauseMs: PAUSE_MS,
    pastedChars: PASTED_CHARS,
  });
  const began = Date.now();
  const samples = [];
  for (let n = 1; n <= SAMPLES; n++) {
    const minute = (n * minutes) / SAMPLES;
    await sleep(began + minute * 60_000 - Date.now());
    const sample = { minute, done: load.done(), ...(await sampleMemory()) };
    samples.push(sample);
    const figures = MEASURES.map(({ key, label }) => `${label} ${sample[key].toFixed(1)}`).join(", ");
    console.log(`minute ${minute.toFixed(1)}: ${sample.done} done; MiB ${figures}`);
  }
  await load.finish(60_000);

  const turns = records.messages.filter(({ accepted }) => accepted).length;
  console.log(`\n${load.done()} pieces of work in ${minutes} minutes, ${turns} of them chat turns.`);
  for (const { key, label, allowedMiB } of MEASURES) {
    const points = samples.map((sample) => ({ ...sample, mib: sample[key] }));
    const trend = trendOf(points, allowedMiB);
    console.log(
      `${label}: ${trend ? describeTrend(trend, allowedMiB) : "NO VERDICT, as the run was too short"}`,
    );
    if (!trend?.isFlat) process.exitCode = 1;
  }
  const failures = [
    ...records.surprises,
    ...[...records.refusals.keys()].filter((key) => key.startsWith("5")),
  ];
  for (const failure of failures) console.log(`FAILED: ${failure}`);
  if (failures.length > 0) process.exitCode = 1;
} finally {
  await stop();
}
