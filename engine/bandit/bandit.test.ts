import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "@/engine/random";
import { resolveSettings } from "@/engine/settings/registry";
import { armOf, pull, revise } from "./arm";
import { chooseArm, scoreOf } from "./choose";
import { learnFrom } from "./learn";
import { rewardOf } from "./reward";

/** Plays the bandit against arms that pay 1 with the chance that `chancesAt` gives. Returns each step's regret. */
function simulate(seed, steps, chancesAt) {
  const settings = resolveSettings({});
  const random = seededRandom(seed);
  let arms = [];
  return Array.from({ length: steps }, (_, step) => {
    const chances = chancesAt(step);
    const all = chances.map((_, at) => armOf(arms, { domain: "model", name: String(at) }));
    const { name } = chooseArm(all, settings, random);
    const chance = chances[Number(name)];
    arms = pull(arms, { domain: "model", name }, Number(random() < chance), settings.banditDecay).arms;
    return Math.max(...chances) - chance;
  });
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const SEEDS = Array.from({ length: 20 }, (_, at) => `run ${at}`);
const meanRegret = (runs, from, to) => mean(runs.map((run) => mean(run.slice(from, to))));
const CHANCES = [0.2, 0.4, 0.5, 0.8];
const OF_RANDOM_CHOICE = 0.8 - mean(CHANCES);
const id = { domain: "model", name: "a" } as const;

describe("in a simulation", () => {
  it("regret grows ever more slowly, where that of random choice does not", () => {
    const runs = SEEDS.map((seed) => simulate(seed, 2000, () => CHANCES));
    const [early, middle, late] = [
      meanRegret(runs, 0, 100),
      meanRegret(runs, 100, 500),
      meanRegret(runs, 500, 2000),
    ];
    expect(early).toBeLessThan(OF_RANDOM_CHOICE);
    expect(middle).toBeLessThan(early);
    expect(late).toBeLessThan(middle);
    expect(late).toBeLessThan(OF_RANDOM_CHOICE / 5);
  });

  it("it recovers when the best arm becomes the worst", () => {
    const runs = SEEDS.map((seed) =>
      simulate(seed, 1500, (step) => (step < 1000 ? CHANCES : CHANCES.toReversed())),
    );
    expect(meanRegret(runs, 1000, 1005)).toBeGreaterThan(OF_RANDOM_CHOICE);
    expect(meanRegret(runs, 1020, 1120)).toBeLessThan(OF_RANDOM_CHOICE / 5);
  });
});

it("scores by UCB1 on the moving average", () => {
  const { arms } = pull([], id, 1, 0.95);
  expect(arms[0].ema).toBeCloseTo(0.525, 12);
  const rivals = [
    { ...id, pulls: 4, ema: 0.6 },
    { ...id, name: "b", pulls: 16, ema: 0.7 },
  ];
  expect(scoreOf(rivals[0], rivals, Math.SQRT2)).toBeCloseTo(0.6 + Math.sqrt((2 * Math.log(20)) / 4), 12);
});

it("draws among the cold arms only, and only as often as epsilon says", () => {
  const arms = [
    { ...id, pulls: 50, ema: 0.9 },
    { ...id, name: "cold", pulls: 2, ema: 0.1 },
  ];
  const share = (tuning) => {
    const random = seededRandom("draws");
    const settings = resolveSettings({ banditExploration: 0, ...tuning });
    return mean(
      Array.from({ length: 2000 }, () => Number(chooseArm(arms, settings, random).name === "cold")),
    );
  };
  expect(share({})).toBeCloseTo(0.3, 1);
  expect(share({ banditEpsilon: 0 })).toBe(0);
  expect(share({ banditEpsilon: 1 })).toBe(1);
  expect(share({ banditEpsilon: 1, banditColdStart: 2 })).toBe(0);
  expect(share({ banditEpsilon: 0, banditExploration: 5 })).toBe(1);
});

it("a revised reward leaves the average as if it had been given at first", () => {
  const unit = fc.double({ min: 0, max: 1, noNaN: true });
  const play = (rewards, decay) =>
    rewards.reduce(
      ({ arms, givens }, reward) => {
        const next = pull(arms, id, reward, decay);
        return { arms: next.arms, givens: [...givens, next.given] };
      },
      { arms: [], givens: [] },
    );
  fc.assert(
    fc.property(
      fc.array(unit, { minLength: 1, maxLength: 30 }),
      fc.nat(),
      unit,
      unit,
      (rewards, place, reward, decay) => {
        const at = place % rewards.length;
        const { arms, givens } = play(rewards, decay);
        expect(revise(arms, givens[at], reward, decay)[0].ema).toBeCloseTo(
          play(rewards.with(at, reward), decay).arms[0].ema,
          9,
        );
      },
    ),
    { seed: 4 },
  );
});

describe("a reward", () => {
  const plain = { outcome: "done", toolSuccess: 1, seconds: 2, costMicros: 1000 };
  const round = { type: "round", slot: "a", state: "done", startedAt: 0, endedAt: 2000 };
  const learn = (parts, outcome = "done") => learnFrom([], { id: "t", parts, outcome }, 0.95);

  it("falls with each thing that went wrong", () => {
    const changes = [
      { rating: "up", outcome: "stopped" },
      {},
      { seconds: 30 },
      { seconds: 30, costMicros: 500_000 },
      { seconds: 30, costMicros: 500_000, toolSuccess: 0 },
      { outcome: "stopped" },
      { regenerated: true },
      { rating: "down" },
    ];
    const rewards = changes.map((change) => rewardOf({ ...plain, ...change }));
    expect(rewards).toEqual([...new Set(rewards)].sort((a, b) => b - a));
    expect([rewards[0], rewards.at(-1)]).toEqual([1, 0]);
  });

  it("does not depend on the length of the answer", () => {
    const rewardFor = (text) => learn([round, { type: "text", text }]).lesson.reward;
    expect(rewardFor("Yes.")).toBe(rewardFor("Yes. ".repeat(5000)));
  });

  it("is 0 for a model that gave way to another, and is withheld where the budget ended the answer", () => {
    const { rewarded } = learn([
      { ...round, state: "interrupted", gaveWay: "fallback" },
      { ...round, slot: "b" },
    ]);
    expect(rewarded.map(({ name, reward }) => [name, reward > 0])).toEqual([
      ["a", false],
      ["b", true],
    ]);
    const refused = [
      { ...round, state: "failed" },
      { type: "notice", code: "over_budget" },
    ];
    expect(learn(refused, "failed").rewarded).toEqual([]);
  });
});
