import { expect, it } from "vitest";
import { describeEvent } from "./describe-event";

const called = { action: "model.called", model: "m", costMicros: 20_000 };

it.each([
  [{ ...called, cause: "chat", outcome: "done" }, "Called m · $0.02"],
  [
    { ...called, cause: "summary", outcome: "failed", costMicros: 0 },
    "Called m for a summary, which failed · $0.00",
  ],
  [
    { ...called, cause: "agent", outcome: "stopped", estimated: true },
    "Called m for a sub-agent, which was stopped · at most $0.02",
  ],
  [{ action: "tool.paid", costMicros: 5000 }, "A paid service was used · $0.005"],
  [{ action: "hmmm", code: "fallback" }, "A model failed, so another was asked (hmmm)"],
  [{ action: "hmmm", code: "other" }, "The agent did something differently (hmmm)"],
  [{ action: "settings.changed", changed: ["monthlyUsd"] }, "You changed “Monthly spending limit”"],
  [{ action: "settings.changed" }, "You changed a setting"],
  [{ action: "tool.refused", tool: "write_file" }, "write_file did not run"],
  [{ action: "turn.error", code: "over_budget" }, "A spending limit ended an answer"],
])("puts %j into words", (payload, words) => {
  expect(describeEvent({ payload })).toBe(words);
});
