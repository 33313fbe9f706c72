import fc from "fast-check";
import { expect, test } from "vitest";
import { compareOperators, decide, distance, noOperators, operatorVector } from "./operators";
import { readWords } from "./text/words";

const vectorOf = (text) => operatorVector([readWords(text).operators]);

test("function words and question marks are counted by class", () => {
  expect(readWords("Why not? If this fails, we will stop, and I won't mind.").operators).toEqual({
    P: 2,
    K: 2,
    Q: 2,
    T: 1,
    S: 1,
  });
});

test("a vector sums to 1, or is all zeros", () => {
  expect(vectorOf("apples")).toEqual(noOperators());
  const count = fc.integer({ min: 1, max: 1000 });
  const sumsToOne = (counts) =>
    Math.abs(Object.values(operatorVector([counts])).reduce((a, b) => a + b) - 1) < 1e-8;
  fc.assert(fc.property(fc.record({ P: count, K: count, Q: count, T: count, S: count }), sumsToOne), {
    seed: 4,
  });
});

test("the distance is Euclidean, and its limits belong to the milder decision", () => {
  expect(distance(vectorOf("not"), vectorOf("and"))).toBeCloseTo(Math.SQRT2, 8);
  expect([0.18, 0.1801, 0.3, 0.3001].map(decide)).toEqual(["merge", "softfork", "softfork", "fork"]);
});

test("a tie goes to the earlier class", () => {
  expect(compareOperators(vectorOf("this"), vectorOf("and")).contested).toBe("K");
});

test("the user is at risk when far from either of two", () => {
  const at = (P) => ({ ...noOperators(), P, K: 1 - P });
  expect(compareOperators(at(0.4), at(0.6), at(0.5)).alignRisk).toBe(false);
  expect(compareOperators(at(0.4), at(0.6), at(0.4)).alignRisk).toBe(true);
});
