import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { expect, it } from "vitest";
import { createUserQueue } from "./user-queue";

it("runs every change, never more than two of a user at once, whichever of them fail", async () => {
  const change = fc.record({
    user: fc.constantFrom("a", "b"),
    ticks: fc.nat(3),
    fails: fc.boolean(),
    pause: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(change, { maxLength: 30, size: "max" }), async (changes) => {
      const inTurn = createUserQueue();
      const running = { a: 0, b: 0 };
      let most = 0;
      const results = [];
      for (const { user, ticks, fails, pause } of changes) {
        const result = inTurn(user, async () => {
          most = Math.max(most, ++running[user]);
          for (let left = ticks; left > 0; left--) await tick();
          running[user]--;
          if (fails) throw new Error("failed");
        });
        results.push(
          result.then(
            () => false,
            () => true,
          ),
        );
        if (pause) await tick();
      }
      expect(await Promise.all(results)).toEqual(changes.map(({ fails }) => fails));
      expect(most).toBeLessThanOrEqual(2);
    }),
    { seed: 1 },
  );
});

it("lets one user pass another who is stuck", async () => {
  const inTurn = createUserQueue();
  for (let count = 0; count < 50; count++) void inTurn("busy", () => new Promise(() => {}));
  expect(await inTurn("other", async () => "done")).toBe("done");
});
