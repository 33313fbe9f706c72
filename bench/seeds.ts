// `npm run bench:features` runs this too. Alone: `npx tsx bench/seeds.ts`.
import { mean } from "@/engine/numbers";
import { seededRandom } from "@/engine/random";
import { cuedBy, cuesOf } from "@/engine/seeds/cues";
import { describeSeeds } from "@/engine/seeds/describe-seeds";
import { injectSeeds, type Occasion } from "@/engine/seeds/inject";
import { biasOf, projectTurnOut, saveSummary } from "@/engine/seeds/learn";
import { startingProjections } from "@/engine/seeds/projections";
import { SEED_KINDS, type Seed } from "@/engine/seeds/seed";
import { resolveSettings } from "@/engine/settings/registry";
import { passThrough } from "@/engine/tensor/pass";
import { DEFAULT_ROUTES } from "@/engine/tensor/routes";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import { seal, unseal } from "@/lib/seeds/seal";
import { finishedTurn } from "@/tests/support/finished-turns";
import { seedWith } from "@/tests/support/seeds";

const RUNS = 500;
const settings = resolveSettings({});
const random = seededRandom("seeds");
const WORDS = Array.from({ length: 2000 }, () => random().toString(36).replace(/[\d.]/g, "").slice(0, 6));
const words = (count: number) =>
  Array.from({ length: count }, () => WORDS[Math.floor(random() * WORDS.length)]).join(" ");

/** Each is nearly full, and pinned so that it is injected. */
const seedsOf = (count: number): Seed[] =>
  SEED_KINDS.slice(0, count).map((_, index) =>
    seedWith(index, [words(23), words(23), words(23)], { pinned: true }),
  );

function occasionFor(seeds: Seed[]): Occasion {
  const turn = { request: words(30), conversationId: "now", routes: DEFAULT_ROUTES, failedChannels: [] };
  return { ...turn, settings, cues: cuesOf(seeds), tokens: settings.seedTokens };
}

function medianMs(work: () => unknown): string {
  const times = Array.from({ length: 2 * RUNS }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return `${times
    .slice(RUNS)
    .sort((a, b) => a - b)
    [RUNS / 2]?.toFixed(2)} ms`;
}

for (const count of [1, 3, 11]) {
  const seeds = seedsOf(count);
  const [rows, occasion] = [seeds.map((seed) => seal("user", seed)), occasionFor(seeds)];
  const time = medianMs(() => {
    cuedBy(occasion.cues, occasion.request);
    const atHand = {
      seeds: rows.map((row) => unseal("user", row)),
      projections: startingProjections("user"),
    };
    return describeSeeds(atHand, injectSeeds(atHand, occasion).seeding);
  });
  console.log(`Before the first token, with ${count} of 11 seeds injected: ${time}`);
}

{
  const [seeds, projections] = [
    seedsOf(11).map((seed) => ({ ...seed, pinned: seed.index < 3 })),
    startingProjections("user"),
  ];
  const { seeding } = injectSeeds({ seeds: seeds.slice(0, 3), projections }, occasionFor(seeds));
  const memorable = {
    request: words(30),
    answer: `${words(20)}. ${words(20)}.`,
    messageId: "",
    untrusted: false,
  };
  const turn = finishedTurn({ memorable }) as unknown as FinishedTurn;
  const learning = medianMs(() => {
    const bias = biasOf(seeds, projections, seeding);
    return projectTurnOut(saveSummary(seeds, turn).seeds, [4], turn, { projections, bias, settings });
  });
  console.log(`Learning from a turn that was told of 3: ${learning}`);
  const pass = medianMs(() => passThrough({ text: memorable.request, routes: DEFAULT_ROUTES, failed: [] }));
  console.log(`For comparison, one pass through the whole tensor: ${pass}`);
}

const OTHERWISE: Record<string, Partial<Occasion>> = {
  "tensors off": { settings: { ...settings, tensors: false } },
  ...Object.fromEntries([
    ...["deep_solve", "heptagram_boost", "sentinel_focus"].map((ptca) => [
      ptca,
      { routes: { ...DEFAULT_ROUTES, ptca } },
    ]),
    ...["ring_53", "full_diffusion", "hub_only"].map((pcna) => [
      pcna,
      { routes: { ...DEFAULT_ROUTES, pcna } },
    ]),
  ]),
};

console.log("\nAgainst the default routes, for 5 full seeds that do not fit the default room:");
const users = Array.from({ length: RUNS }, (_, user) => {
  const seeds = seedsOf(5);
  return {
    atHand: { seeds, projections: startingProjections(`user ${user}`) },
    occasion: occasionFor(seeds),
  };
});
for (const [name, change] of Object.entries(OTHERWISE)) {
  const runs = users.map(({ atHand, occasion }) => {
    const [usual, other] = [occasion, { ...occasion, ...change }].map(
      (each) => injectSeeds(atHand, each).seeding,
    );
    const shareIn = (index: number) => other?.injected.find((seed) => seed.index === index)?.share ?? 0;
    return {
      moved: Math.max(...(usual?.injected ?? []).map(({ index, share }) => Math.abs(share - shareIn(index)))),
      differs: Number(describeSeeds(atHand, usual)[0]?.text !== describeSeeds(atHand, other)[0]?.text),
    };
  });
  const [moved, differs] = [mean(runs.map((run) => run.moved)), mean(runs.map((run) => run.differs))];
  console.log(
    `${name}: the largest move of a share is ${(100 * moved).toFixed(2)} points on average; ${Math.round(100 * differs)}% of prompts differ`,
  );
}
