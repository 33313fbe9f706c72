import fc from "fast-check";
import { expect, it } from "vitest";
import { feedOmega } from "@/engine/omega/feed";
import { OMEGA } from "@/engine/omega/omega";
import { feedPsi } from "@/engine/psi/feed";
import { PSI, shortOfToolGate } from "@/engine/psi/psi";
import { seededRandom } from "@/engine/random";
import { failedCall, finishedTurn, ranCall, refusedCall } from "@/tests/support/finished-turns";
import { coreAt, RELAXATION, restingCore, stimulate } from "./core";
import { tick } from "./core-tensor";
import { channelEnergies, energyGrid, nodeEnergies } from "./energy";

const stored = (core) => ({ ...core, tensorBeat: core.beat, marks: {} });
const near = (values) => values.map((value) => expect.closeTo(value, 9));

/** By name, leaving out what did not move. */
function moved(spec, feed, turn) {
  const { energies } = stimulate(restingCore(spec, 0), feed(finishedTurn(turn)));
  const moves = spec.dimensions.map(({ name }, at) => [name, +(energies[at] - spec.rest).toFixed(6)]);
  return Object.fromEntries(moves.filter(([, by]) => by));
}

it("starts with Ψ past the gate on making tools, which a fourth denial shuts and a mode can open", () => {
  const { energies } = restingCore(PSI, 0);
  expect(shortOfToolGate(energies, "operational")).toEqual([]);
  expect(shortOfToolGate(energies.with(3, 0.55 - 0.15), "operational")).toEqual([]);
  expect(shortOfToolGate(energies.with(3, 0.35), "operational")).toEqual(["Confidence"]);
  expect(shortOfToolGate(energies.with(3, 0.35), "transparent")).toEqual([]);
});

it("feeds Ψ each sentinel's verdict", () => {
  expect(moved(PSI, feedPsi, { parts: [refusedCall("S2")], outcome: "failed" })).toEqual({
    Identity: 0.03,
    Clarity: 0.03,
    Compliance: -0.05,
    Agency: -0.05,
  });
  expect(Object.values(moved(PSI, feedPsi, { parts: [failedCall()] }))).toEqual(new Array(10).fill(0.03));
  expect(moved(PSI, feedPsi, {})).toEqual({});
});

it("feeds Ω what the agent and its sub-agents did", () => {
  const inner = [
    failedCall(),
    ranCall({ approval: { approved: true } }),
    ranCall({ wrote: false, fetched: true }),
  ];
  expect(
    moved(OMEGA, feedOmega, { usd: 0.04, replaces: "x", parts: [ranCall({ agent: { parts: inner } })] }),
  ).toEqual({
    Initiative: 0.01,
    Verification: 0.02,
    Outreach: 0.03,
    Learning: 0.04,
    Resource: 0.04,
    Exploration: 0.02,
    Delegation: 0.03,
  });
});

it("relaxes halfway in six hours, however often it is looked at", () => {
  const boosted = stimulate(restingCore(OMEGA, 0), [{ dimension: 2, amount: 5, source: "" }]);
  expect(boosted.energies[2]).toBe(1);
  let stepped = boosted;
  for (let beat = 1; beat <= RELAXATION; beat++) stepped = coreAt(OMEGA, stepped, beat);
  expect(stepped.energies[2]).toBeCloseTo(0.625, 9);
  expect(coreAt(OMEGA, boosted, RELAXATION).energies).toEqual(near(stepped.energies));
  expect(coreAt(OMEGA, stepped, 3)).toBe(stepped);
});

it("holds in its tensor where and when energy came, and spreads it over the nodes", () => {
  const noon = 4 * 360;
  const core = stimulate(restingCore(OMEGA, noon), [{ dimension: 2, amount: 0.1, source: "a tool" }]);
  const tensor = tick(OMEGA, core);
  expect(energyGrid(tensor)[2]).toEqual(near([0.25, 0.25, 0.25, 0.25, 1.05, 0.25, 0.25, 0.25]));
  const peak = Math.max(...nodeEnergies(tensor));
  tick(OMEGA, coreAt(OMEGA, stored(core), noon + 5), tensor);
  expect(Math.max(...nodeEnergies(tensor))).toBeLessThan(0.97 * peak);
  expect(energyGrid(tensor)[2][4]).toBeCloseTo(1.046, 3);
});

it.each([PSI, OMEGA])("keeps each channel of $symbol at its dimension's energy, within [0, 1]", (spec) => {
  const stimulus = fc.record({
    dimension: fc.nat(spec.dimensions.length - 1),
    amount: fc.oneof(fc.double({ min: -1, max: 1, noNaN: true }), fc.constantFrom(-1, -0.05, 0.03, 1)),
    source: fc.string(),
  });
  const step = fc.tuple(fc.constantFrom(0, 1, 2, 400, 1e7), fc.array(stimulus));
  const holds = fc.property(fc.array(step), (steps) => {
    let [core, tensor] = [restingCore(spec, 0), undefined];
    for (const [beats, stimuli] of steps) {
      core = stimulate(coreAt(spec, core, core.beat + beats), stimuli);
      tensor = tick(spec, core, tensor);
      core = stored(core);
      expect(core.energies.every((energy) => energy >= 0 && energy <= 1)).toBe(true);
      expect(channelEnergies(energyGrid(tensor))).toEqual(near(core.energies));
    }
  });
  fc.assert(holds, { seed: 11, numRuns: 25 });
});

// Channels never mix, so one stands for all, in a tenth of the time. A0P_LONG_TESTS=1 runs the whole of each.
const LONG_RUNS = process.env.A0P_LONG_TESTS
  ? [PSI, OMEGA]
  : [{ ...PSI, dimensions: PSI.dimensions.slice(0, 1) }];

it.each(LONG_RUNS)("keeps $symbol finite for 100,000 ticks", { timeout: 300_000 }, (spec) => {
  const random = seededRandom("ticks");
  let [core, tensor] = [restingCore(spec, 0), undefined];
  for (let beat = 1; beat <= 100_000; beat++) {
    const dimension = beat % spec.dimensions.length;
    const stimulus = { dimension, amount: random() < 0.62 ? 0.03 : -0.05, source: String(beat) };
    core = stimulate(coreAt(spec, core, beat), [stimulus]);
    tensor = tick(spec, core, tensor);
    core = stored(core);
  }
  expect(tensor.every(Number.isFinite)).toBe(true);
  expect(channelEnergies(energyGrid(tensor))).toEqual(near(core.energies));
});
