import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "@/engine/random";
import { nestedTensor, referenceExchange, referenceSolve } from "@/tests/support/reference-tensor";
import { channelEnergies, energyGrid, meanSquare, nodeEnergies, phaseEnergies } from "./energy";
import { createTensor, exchange } from "./exchange";
import { PTCA_PASSES, passThrough } from "./pass";
import { DEFAULT_ROUTES, PCNA_ROUTES, PTCA_ROUTES } from "./routes";
import { solve } from "./solver";

const random = seededRandom("tensors");
const signed = () => 2 * random() - 1;
const flat = (nested) => Float64Array.from(nested.flat(3));
const furthest = (a, b) => a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);

describe("PTCA", () => {
  it("grows from all ones by the known figures", () => {
    const tensor = createTensor(9).fill(1);
    expect(tensor).toHaveLength(26_712);
    exchange(tensor);
    expect(meanSquare(tensor)).toBeCloseTo(1.280914285714, 10);
    for (let step = 1; step < 10; step++) exchange(tensor);
    expect(meanSquare(tensor)).toBeCloseTo(14.8228162661, 9);
  });

  it.each([
    ["standard", 9, 1, {}],
    ["standard", 10, 1, {}],
    ["standard", 11, 1, {}],
    ["deep_solve", 9, 10, {}],
    ["heptagram_boost", 9, 1, { beta: 0.4, gamma: 0.2 }],
    ["sentinel_focus", 9, 1, { only: [1, 8] }],
  ])("matches the reference on %s, with %i channels", (route, channels, steps, options) => {
    let reference = nestedTensor(channels, signed);
    const tensor = flat(reference);
    PTCA_PASSES[route](tensor, [1, 8]);
    for (let step = 0; step < steps; step++) reference = referenceExchange(reference, options);
    expect(furthest(tensor, flat(reference))).toBeLessThan(1e-12);
  });

  it("gives each cell's energy to its own node, channel and phase", () => {
    const tensor = createTensor(9);
    tensor[((5 * 9 + 2) * 8 + 3) * 7 + 6] = 4;
    const lit = (values) => values.flatMap((value, at) => (value ? [[at, value]] : []));
    expect(lit(nodeEnergies(tensor))).toEqual([[5, 16 / 504]]);
    expect(lit(channelEnergies(energyGrid(tensor)))).toEqual([[2, expect.closeTo(16 / 2968, 12)]]);
    expect(lit(phaseEnergies(energyGrid(tensor)))).toEqual([[3, expect.closeTo(16 / 3339, 12)]]);
  });
});

describe.each(Object.keys(PCNA_ROUTES))("PCNA on %s", (route) => {
  const start = Array.from({ length: 53 }, signed);

  it("matches the reference", () => {
    expect(furthest(solve(Float64Array.from(start), route), referenceSolve(start, route))).toBeLessThan(
      1e-12,
    );
  });

  it("stays bounded for 100,000 steps", () => {
    let x = Float64Array.from(start);
    for (let solved = 0; solved < 10_000; solved++) x = solve(x, route);
    expect(Math.max(...x.map(Math.abs))).toBeLessThan(2);
  });
});

describe("a request's pass", () => {
  const pass = (fields) =>
    passThrough({ text: "Plan the garden", routes: DEFAULT_ROUTES, failed: [], ...fields });

  it("depends on the words and the route, and on no earlier pass", () => {
    const first = pass();
    const energies = Object.keys(PTCA_ROUTES).flatMap((ptca) =>
      Object.keys(PCNA_ROUTES).map((pcna) => pass({ routes: { ptca, pcna } }).energy.total),
    );
    expect(new Set(energies).size).toBe(16);
    expect(pass({ text: "Fix the boiler" }).nodes).not.toEqual(first.nodes);
    expect(pass({ text: "plan, the GARDEN!" })).toEqual(first);
  });

  it("says what it read", () => {
    expect(pass({ text: "庭を plan 🌱" }).used_context).toMatchObject({ terms: 4, truncated: false });
    expect(pass({ text: "word ".repeat(40_000) }).used_context).toMatchObject({
      terms: 400,
      truncated: true,
    });
    expect(pass({ bias: [0.1] }).used_context.retrieval.mode).toBe("memory");
  });

  it("is stable on any text and route", () => {
    const request = fc.record({
      text: fc.oneof(fc.string({ unit: "binary", size: "medium" }), fc.lorem({ maxCount: 400, size: "max" })),
      routes: fc.record({
        ptca: fc.constantFrom(...Object.keys(PTCA_ROUTES)),
        pcna: fc.constantFrom(...Object.keys(PCNA_ROUTES)),
      }),
      failed: fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]),
    });
    fc.assert(
      fc.property(request, (fields) => pass(fields).stable),
      { seed: 53, numRuns: 200, examples: [[{ text: "" }], [{ text: "a ".repeat(100_000) }]] },
    );
  });

  it.each([10, Number.NaN, Number.POSITIVE_INFINITY])("is unstable under a bias of %f", (value) => {
    expect(pass({ bias: new Array(53).fill(value) }).stable).toBe(false);
  });
});
