import fc from "fast-check";
import { expect, it } from "vitest";
import { influenceOf } from "./influence";
import { finalState } from "./pass";
import { PCNA_ROUTES, PTCA_ROUTES } from "./routes";

const ROUTES = Object.keys(PTCA_ROUTES).flatMap((ptca) =>
  Object.keys(PCNA_ROUTES).map((pcna) => ({ ptca, pcna })),
);

it.each(ROUTES)("is what a bias changes in the whole tensor, on $pcna and $ptca", (routes) => {
  const request = fc.record({
    text: fc.lorem({ maxCount: 30 }),
    failed: fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]),
    bias: fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 53, maxLength: 53 }),
  });
  const property = fc.property(request, ({ text, failed, bias: thousandths }) => {
    const bias = Float64Array.from(thousandths, (value) => value / 1000);
    const without = finalState({ text, routes, failed }).tensor.slice();
    const { tensor } = finalState({ text, routes, failed, bias });
    const length = Math.sqrt(tensor.reduce((sum, value, at) => sum + (value - without[at]) ** 2, 0));
    expect(influenceOf(bias, routes, failed)).toBeCloseTo(length, 9);
  });
  fc.assert(property, { seed: 11, numRuns: 5 });
});
