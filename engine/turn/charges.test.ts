import { expect, it, vi } from "vitest";
import { payFrom } from "./charges";

it("buys nothing and charges nothing when Stop comes while the fee is being reserved", async () => {
  const stop = new AbortController();
  const ledger = {
    settle: vi.fn(),
    async reserve(claim) {
      stop.abort();
      return { hold: { ...claim, id: "hold", micros: 5000 } };
    },
  };
  const buy = vi.fn(async () => stop.signal.throwIfAborted());
  const pay = payFrom({ ledger, journal: { parts: [], emit() {} } }, stop.signal);
  await expect(
    pay({ provider: "brave", service: "search", micros: 5000 }, buy, () => true),
  ).rejects.toThrow();
  expect(buy).not.toHaveBeenCalled();
  expect(ledger.settle.mock.calls).toMatchObject([[{ outcome: "stopped", metered: { costMicros: 0 } }]]);
});
