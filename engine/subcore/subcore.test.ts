import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { canonicalJson } from "@/engine/audit/chain";
import { seededRandom } from "@/engine/random";
import { failedCall, finishedTurn, ranCall, refusedCall, times } from "@/tests/support/finished-turns";
import { phoneCopy, seal } from "./payload";
import { auditory, memory, visual } from "./projections";
import { riskAt, withBursts } from "./risk";
import { forgiveBursts, subCoreAt, writeTurn } from "./subcore";
import { exportSync, importSync } from "./sync";

function live(turns, from = undefined) {
  let core = from;
  const bursts = new Set();
  for (const turn of turns) {
    const written = writeTurn(core, finishedTurn(turn));
    core = written.core;
    for (const name of written.bursts) bursts.add(name);
  }
  return { core, bursts: [...bursts] };
}

const settled = (turn = {}) => live(times(60, (_, at) => ({ ...turn, beat: 2 * at }))).core;
const NOW = 120;
const atOnce = (count, turn) => times(count, () => ({ ...turn, beat: NOW }));

describe("a rhythm break", () => {
  it.each([
    ["Costly answers", atOnce(4, { usd: 0.4 })],
    ["Costly answers", atOnce(1, { usd: 3 })],
    ["Failed answers", atOnce(7, { outcome: "failed" })],
    ["Failed answers", times(12, (_, at) => ({ beat: NOW + (at >> 1), outcome: "failed" }))],
    ["Failed calls", atOnce(3, { parts: times(8, failedCall) })],
    ["Refusals", atOnce(3, { parts: times(3, () => refusedCall()) })],
    [
      "Refusals",
      atOnce(1, { parts: [ranCall({ agent: { parts: times(9, () => ranCall({ state: "denied" })) } })] }),
    ],
  ])("is a burst of %s, but not in a new user's first turns", (name, turns) => {
    expect(live(turns, settled()).bursts).toEqual([name]);
    expect(live(turns).bursts).toEqual([]);
  });

  it.each([
    ["a few failed commands", atOnce(2, { parts: times(5, failedCall) })],
    ["one answer that costs a hundred times the usual", atOnce(1, { usd: 0.2 })],
    [
      "thousands of quick answers",
      times(6000, (_, at) => ({ beat: NOW + Math.floor(at / 2000), usd: 0.02 })),
    ],
    ["failures an hour apart", times(50, (_, at) => ({ beat: NOW + 120 * at, outcome: "failed" }))],
    [
      "calls that Stop cut short",
      atOnce(5, { parts: times(16, () => ({ ...failedCall(), skipped: true })) }),
    ],
  ])("is not %s", (_, turns) => {
    expect(live(turns, settled()).bursts).toEqual([]);
  });

  it("is judged by this user's own rhythm", () => {
    const heavy = { usd: 0.6, parts: times(8, failedCall) };
    expect(live(atOnce(3, heavy), settled()).bursts).toEqual(["Costly answers", "Failed calls"]);
    expect(live(atOnce(3, heavy), settled(heavy)).bursts).toEqual([]);
  });

  it("is not hidden by the one before it, and counts afresh once it is forgiven", () => {
    const { core } = live(atOnce(500, { outcome: "failed" }), settled());
    const nextDay = times(7, () => ({ beat: 3000, outcome: "failed" }));
    expect(live(nextDay, core).bursts).toEqual(["Failed answers"]);
    expect(live(atOnce(1, { outcome: "failed" }), core).bursts).toEqual(["Failed answers"]);
    expect(live(atOnce(1, { outcome: "failed" }), forgiveBursts(core)).bursts).toEqual([]);
  });

  it("never comes in 5,000 turns of varied, ordinary use", () => {
    const random = seededRandom("a month");
    let beat = 0;
    const turns = times(5000, () => {
      beat += random() < 0.1 ? 500 : Math.floor(random() * 6);
      const call = () => (random() < 0.2 ? failedCall() : random() < 0.03 ? refusedCall() : ranCall());
      const parts = times(Math.floor(random() ** 3 * 16), call);
      return { beat, parts, usd: 0.001 * 200 ** random(), outcome: random() < 0.03 ? "failed" : "done" };
    });
    expect(live(turns).bursts).toEqual([]);
  });

  it("has a risk that halves in half an hour, and begins anew only after that", () => {
    const HALF_HOUR = 1_800_000;
    const { rhythmBreak } = withBursts(undefined, ["Refusals"], 0);
    expect([0, HALF_HOUR, 2 * HALF_HOUR].map((at) => riskAt(rhythmBreak, at))).toEqual([1, 0.5, 0.25]);
    expect(withBursts(rhythmBreak, ["Failed calls"], HALF_HOUR - 1)).toEqual({
      began: false,
      rhythmBreak: { beganAt: 0, lastBurstAt: HALF_HOUR - 1, causes: ["Refusals", "Failed calls"] },
    });
    expect(withBursts(rhythmBreak, ["Refusals"], HALF_HOUR + 1).began).toBe(true);
    expect(withBursts({ ...rhythmBreak, cleared: true }, ["Refusals"], 1).began).toBe(true);
  });
});

describe("the projections", () => {
  it("follow their definitions", () => {
    const core = subCoreAt(undefined, 10);
    core.seeds[0].state = [3, 0, 0, 0, 0, 0, 0];
    core.seeds[1].state = [1, 1, 0, 0, 0, 0, 0];
    core.seeds[1].previousState = [1, 0, 0, 0, 0, 0, 0];
    expect(auditory(core)).toMatchObject({
      anomalies: [0],
      coherence: expect.closeTo((15 + 1 / 4 + 1 / 2) / 17, 4),
    });
    const { pattern, topology, coherence } = visual(core);
    expect([pattern.length, topology.length, topology[0]]).toEqual([
      119,
      136,
      expect.closeTo(Math.SQRT1_2, 4),
    ]);
    expect(coherence).toBeCloseTo(Math.SQRT1_2 / 136, 4);
    expect(memory(subCoreAt(core, 11)).signatures[0][0]).toBe(0.9);
  });

  it("flag a sudden burst for its beat, and never its fading", () => {
    const { core } = live(atOnce(14, { outcome: "failed" }), subCoreAt(undefined, NOW));
    expect(auditory(core).anomalies).toEqual([7]);
    const full = { ...core, seeds: core.seeds.map((seed) => ({ ...seed, state: times(7, () => 3) })) };
    expect(auditory(subCoreAt(full, NOW + 1)).anomalies).toEqual([]);
  });

  it("are the same whether beats are worked out one by one or all at once", () => {
    const core = settled({ parts: [ranCall()] });
    let stepped = core;
    while (stepped.beat < 300) stepped = subCoreAt(stepped, stepped.beat + 1);
    expect(memory(subCoreAt(core, 300))).toEqual(memory(stepped));
    expect(memory(stepped).staleness[0]).toBe(300 - 118);
  });
});

describe("sync", () => {
  const core = subCoreAt(settled({ parts: [ranCall()] }), 200);
  const vector = (length, max) =>
    fc.array(fc.double({ min: 0, max, noNaN: true }), { minLength: length, maxLength: length });
  const payload = fc
    .record({
      seeds: fc.uniqueArray(
        fc.record({ index: fc.nat(16), state: vector(7, 3), sourceAffinity: vector(3, 1) }),
        {
          selector: ({ index }) => index,
        },
      ),
      heartbeat: fc.integer({ min: 80, max: 201 }),
      direction: fc.constant("phone-to-server"),
    })
    .map(seal);

  it("seals a payload with the SHA-256 of its canonical form", () => {
    const { hash, ...rest } = exportSync(core);
    expect(hash).toBe(createHash("sha256").update(canonicalJson(rest)).digest("hex"));
  });

  it("changes nothing when a phone sends back what it was given, however late", () => {
    const copy = phoneCopy(exportSync(core), undefined);
    for (const beat of [200, 201, 320]) expect(importSync(subCoreAt(core, beat), copy).raised).toEqual([]);
  });

  it("finds tension only where something happened that the phone had not seen", () => {
    const copy = phoneCopy(exportSync(core), undefined);
    const later = live([{ beat: 205, usd: 0, outcome: "stopped" }], core).core;
    const { tensionField } = phoneCopy(exportSync(later), copy);
    expect(tensionField.flatMap((tension, index) => (tension > 0.001 ? index : []))).toEqual([0, 1, 12]);
  });

  it("lets no payload lower a value, reach what a break is judged by, or count twice", () => {
    const judged = ({ seeds, seen, usualUsd }) => [
      seeds.map(({ level, usual }) => [level, usual]),
      seen,
      usualUsd,
    ];
    const holds = fc.property(payload, (sent) => {
      const merged = importSync(core, sent).core;
      const before = visual(core).pattern;
      expect(visual(merged).pattern.every((value, at) => value >= before[at] && value <= 3)).toBe(true);
      expect(judged(merged)).toEqual(judged(core));
      expect(importSync(merged, sent)).toEqual({ core: merged, raised: [] });
      for (const { coherence } of [auditory(merged), visual(merged)])
        expect(coherence >= 0 && coherence <= 1).toBe(true);
    });
    fc.assert(holds, { seed: 17 });
  });
});
