import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { chatTarget, modelTarget, takeTurn } from "./client";
import { firstTokenByEngine } from "./engine-overhead";
import { firstTokenAround } from "./long-conversation";
import { crashSeconds, firstTokenMs, median, promptTokens, residentMiB, turnsPerSecond } from "./measures";
import { shapingTable } from "./shaping";
import { startStage } from "./stage";

const CLIENTS = 20;
const SAMPLES = 200;
const LOAD_ROUNDS = 3;
const LOAD_SECONDS = 4;
const REST_SECONDS = 5;
const SHAPES = [
  { name: "new conversations", turns: 1 },
  { name: "conversations of 20 turns", turns: 20 },
];

const { model, floor, server, stop } = await startStage();
const rows = [["Measure", "Floor", "a0p", "Ratio", "Target", "Met"]];
const add = (cells: string[], met: boolean) => rows.push([...cells, met ? "yes" : "NO"]);

try {
  const [direct, bare, a0p] = [
    modelTarget(model.url),
    chatTarget(floor.url),
    chatTarget(server.url, server.ownerToken),
  ];
  await takeTurn(a0p);
  await fetch(server.url, { headers: { authorization: `Bearer ${server.ownerToken}` } }).then((page) =>
    page.text(),
  );
  await sleep(3000);
  const [tokens, idleMiB] = [await promptTokens(model.url), residentMiB(server.pid)];
  for (const target of [bare, a0p]) await turnsPerSecond(target, CLIENTS, LOAD_SECONDS, 5);

  for (const { name, turns } of SHAPES) {
    await sleep(1000);
    const [own = 0, floorMs = 0, a0pMs = 0] = await firstTokenMs([direct, bare, a0p], SAMPLES, turns);
    const ratio = (a0pMs - own) / (floorMs - own);
    const added = [floorMs, a0pMs].map((ms) => `${(ms - own).toFixed(1)} ms`);
    add(
      [`Time added before the first token, ${name}`, ...added, `${ratio.toFixed(2)} ×`, "≤ 5 ×"],
      ratio <= 5,
    );
  }

  const [offMs = 0, onMs = 0, memoryMs = 0] = await firstTokenByEngine(server);
  const engineTimes = [
    `${offMs.toFixed(1)} ms with it off`,
    `${onMs.toFixed(1)} ms`,
    `+ ${(onMs - offMs).toFixed(1)} ms`,
  ];
  add(["Time to the first token with the engine on", ...engineTimes, "≤ 2 ms"], onMs - offMs <= 2);
  const memoryTimes = [
    `${onMs.toFixed(1)} ms without`,
    `${memoryMs.toFixed(1)} ms`,
    `+ ${(memoryMs - onMs).toFixed(1)} ms`,
  ];
  rows.push(["The same with recall and the seeds, where all matches", ...memoryTimes, "", ""]);

  for (const { name, turns } of SHAPES) {
    const [floorRates, a0pRates]: [number[], number[]] = [[], []];
    for (let round = 0; round < LOAD_ROUNDS; round++) {
      floorRates.push(await turnsPerSecond(bare, CLIENTS, LOAD_SECONDS, turns));
      a0pRates.push(await turnsPerSecond(a0p, CLIENTS, LOAD_SECONDS, turns));
      await sleep(500);
    }
    const ratio = median(a0pRates) / median(floorRates);
    const rates = [floorRates, a0pRates].map((each) => median(each).toFixed(0));
    add(
      [`Turns a second, ${CLIENTS} clients, ${name}`, ...rates, ratio.toFixed(2), "≥ 0.17"],
      ratio >= 1 / 6,
    );
  }

  const [early = 0, late = 0] = await firstTokenAround(a0p, [20, 2000]);
  const lateRatio = late / early;
  const turnTimes = [`${early.toFixed(1)} ms at turn 20`, `${late.toFixed(1)} ms`];
  add(
    ["Time to the first token at turn 2,000", ...turnTimes, `${lateRatio.toFixed(2)} ×`, "≤ 1.5 ×"],
    lateRatio <= 1.5,
  );

  add(['Instructions and tools for "hi"', "", `${tokens} tokens`, "", "≤ 2,500"], tokens <= 2500);
  add(["Idle server, after a page and a turn", "", `${idleMiB.toFixed(0)} MiB`, "", "≤ 250"], idleMiB <= 250);
  await sleep(REST_SECONDS * 1000);
  const loadedMiB = residentMiB(server.pid);
  add(
    [`Idle server, ${REST_SECONDS} s after the load`, "", `${loadedMiB.toFixed(0)} MiB`, "", "≤ 250"],
    loadedMiB <= 250,
  );

  // Ten minutes after a chat the heartbeat runs this by itself, which loads the job runner.
  const { runId } = await (
    await server.api("/api/heartbeat/tasks/transcript_search/run", { json: {} })
  ).json();
  while ((await (await server.api(`/api/runs/${runId}`)).json()).endedAt === null) await sleep(100);
  await sleep(REST_SECONDS * 1000);
  const withJobsMiB = residentMiB(server.pid);
  add(
    ["The same after a first background job", "", `${withJobsMiB.toFixed(0)} MiB`, "", "≤ 250"],
    withJobsMiB <= 250,
  );

  const { start, resume } = await crashSeconds(server);
  add(["Start after `kill -9`", "", `${start.toFixed(1)} s`, "", "≤ 3"], start <= 3);
  add(
    ["From then until an interrupted turn is answered", "", `${resume.toFixed(1)} s`, "", "≤ 5"],
    resume <= 5,
  );

  const chain = await (await server.api("/api/audit/verify")).json();
  if (!chain.valid) throw new Error(`The audit chain is broken: ${chain.problem}`);
  rows.splice(1, 0, Array(6).fill("---"));
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}; ${chain.events} audit events verified\n`,
  );
  for (const row of rows) console.log(`| ${row.join(" | ")} |`);
  console.log(`\n${shapingTable()}`);
} finally {
  await stop();
}
