import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "@/engine/limits";
import { pinsOnBranch, rulesInForce, viewPins, withoutPin, withPin } from "./pins";

const step = fc.record({
  text: fc.tuple(fc.nat(25), fc.constantFrom(0, 0, 2500)).map(([n, size]) => `Rule ${n}${"x".repeat(size)}`),
  messageId: fc.constantFrom(undefined, "left", "right"),
  branch: fc.constantFrom("left", "right"),
});

test("on every branch the rules stay within bounds, each once, and an unpinned one is gone", () => {
  fc.assert(
    fc.property(fc.array(step, { minLength: 1, maxLength: 80, size: "max" }), (steps) => {
      let pins = [];
      for (const [at, { branch, ...words }] of steps.entries()) {
        const [pin] = pinsOnBranch([{ id: String(at), ...words }], [{ id: branch }]);
        pins = pinsOnBranch(pins, [{ id: branch }]);
        const added = withPin(pins, pin);
        pins = added ?? pins;
        const rules = rulesInForce(pins);
        if (added && pin.active) expect(rules.at(-1)).toBe(pin.text);
        expect(new Set(rules).size).toBe(rules.length);
        expect(rules.length).toBeLessThanOrEqual(LIMITS.pins);
        expect(rules.join("").length).toBeLessThanOrEqual(LIMITS.pinChars);
      }
      const [shown] = viewPins(pins);
      expect(withoutPin(pins, shown).map(({ text }) => text)).not.toContain(shown.text);
    }),
    { seed: 3, numRuns: 40 },
  );
});
