import fc from "fast-check";
import { expect, it } from "vitest";
import { admit } from "./admit";
import { overBudget } from "./explain-limit";

const limit = (scope, most, spent = 0, held = 0) => ({ scope, most, spent, held });
const quote = (price, ownerPays = true) => ({ inputTokens: 1000, outputTokens: 8000, price, ownerPays });
const PRICED = quote({ least: 1000, most: 17_000 });

it("never grants more than the tightest limit has left, at the true price of what it grants", () => {
  const amount = fc.nat(200_000);
  const anyLimit = fc.tuple(
    fc.constantFrom("month", "day", "turn", "instance"),
    amount,
    amount,
    fc.nat(20_000),
  );
  const rate = fc.double({ min: 0.001, max: 100, noNaN: true });
  const property = fc.property(
    fc.array(anyLimit, { minLength: 1, maxLength: 4 }),
    fc.record({
      input: fc.nat(5000),
      output: fc.integer({ min: 1, max: 9000 }),
      perInput: rate,
      perOutput: rate,
    }),
    (limits, { input, output, perInput, perOutput }) => {
      const budget = limits.map((each) => limit(...each));
      const costOf = (tokens) => Math.ceil(input * perInput + tokens * perOutput);
      const price = { least: costOf(0), most: costOf(output) };
      const admitted = admit(budget, { inputTokens: input, outputTokens: output, price, ownerPays: true });
      const room = Math.min(...budget.map(({ most, spent, held }) => most - spent - held));
      if ("limit" in admitted) return admitted.needed > room;
      expect(admitted.micros).toBeLessThanOrEqual(room);
      expect(costOf(admitted.outputTokens)).toBeLessThanOrEqual(admitted.micros);
      expect(admitted.outputTokens).toBeGreaterThanOrEqual(Math.min(output, 128));
      expect(admitted.outputTokens < output).toBe(admitted.shortenedBy !== undefined);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 3000 });
});

it("tells a limit that is used up from one that is only reserved", () => {
  expect(admit([limit("month", 5000, 4000)], PRICED)).toMatchObject({ passing: false });
  expect(admit([limit("month", 5000, 0, 4000)], PRICED)).toMatchObject({ passing: true });
});

it("leaves a member's own key out of the instance's limit, and a free model out of all", () => {
  const budget = [limit("instance", 0), limit("month", 100_000)];
  expect(admit(budget, PRICED)).toMatchObject({ limit: { scope: "instance" } });
  expect(admit(budget, { ...PRICED, ownerPays: false })).toEqual({ outputTokens: 8000, micros: 17_000 });
  expect(admit([limit("month", 0)], quote({ least: 0, most: 0 }))).toEqual({ outputTokens: 8000, micros: 0 });
});

it("holds a model of unknown price to tokens, and stops it with the money", () => {
  expect(admit([limit("month", 1), limit("tokens", 3000)], quote(null))).toEqual({
    outputTokens: 2000,
    micros: null,
    shortenedBy: "tokens",
  });
  expect(admit([limit("month", 0), limit("tokens", 1e6)], quote(null))).toMatchObject({
    limit: { scope: "month" },
  });
});

it.each([
  ["month", "2026-12-25", "2027-01-01"],
  ["month", "2028-01-31", "2028-02-01"],
  ["day", "2028-02-28", "2028-02-29"],
  ["day", "2026-12-31", "2027-01-01"],
])("a refusal by the %s on %s names %s", (scope, today, resets) => {
  expect(overBudget(admit([limit(scope, 0)], PRICED), today).message).toContain(`resets on ${resets}`);
});
