// `npm run bench:features` runs this too. Alone, after a build: `npx tsx bench/hub.ts`.
import { setTimeout as sleep } from "node:timers/promises";
import { startModel } from "@/tests/stand-ins/model";
import { addSlot } from "@/tests/support/configure";
import { openHub } from "@/tests/support/hub";
import { startServer } from "@/tests/support/server";
import { median } from "./measures";

const SLOTS = ["v", "w", "x", "y", "z"];
const WARM_UP = 5;
const SAMPLES = 15;
const TARGET = 1.1;
const SENTENCE = "The quick brown fox jumps over the lazy dog and then trots home for a long nap in the sun.";
let answer = SENTENCE;

// All five end together, which is the worst case: their commits then queue for the user's one lock.
const model = await startModel(undefined, { keep: false });
model.plain = () => sleep(1000, answer);
const server = await startServer({ env: model.env });

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function askDirectly(slot: string): Promise<void> {
  const body = JSON.stringify({ model: slot, messages: [{ role: "user", content: "Why?" }] });
  await (await fetch(`${model.url}/chat/completions`, { method: "POST", body })).text();
}

async function fanOut(): Promise<void> {
  const run = await openHub(server).run({ slots: SLOTS });
  const answers = run.results?.filter(({ content }: { content: string }) => content === answer);
  if (answers?.length !== SLOTS.length) throw new Error(`The fan-out went wrong: ${JSON.stringify(run)}`);
}

try {
  for (const slot of SLOTS) await addSlot(server, slot, model);
  // It also loads the runner and the provider's SDK, and makes the runner's tables.
  const first = await timed(fanOut);
  for (let at = 1; at < WARM_UP; at++) await fanOut();
  console.log(
    "| A fan-out to five slots | Slowest slot | a0p | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |",
  );
  for (const sentences of [1, 5]) {
    answer = Array(sentences).fill(SENTENCE).join(" ");
    const [slowest, whole]: [number[], number[]] = [[], []];
    for (let at = 0; at < SAMPLES; at++) {
      slowest.push(Math.max(...(await Promise.all(SLOTS.map((slot) => timed(() => askDirectly(slot)))))));
      whole.push(await timed(fanOut));
    }
    const ratio = median(whole) / median(slowest);
    const times = [slowest, whole].map((samples) => `${median(samples).toFixed(0)} ms`).join(" | ");
    const verdict = `${ratio.toFixed(2)} × | ≤ ${TARGET} × | ${ratio <= TARGET ? "yes" : "NO"}`;
    console.log(`| answers of ${sentences * 20} words | ${times} | ${verdict} |`);
  }
  console.log(`| the first on a new server | | ${first.toFixed(0)} ms | | | |`);
} finally {
  await Promise.all([server.stop(), model.stop()]);
}
