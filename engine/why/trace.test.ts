import { expect, it } from "vitest";
import { sha256 } from "@/lib/secrets/digest";
import { nestSteps } from "./nest-steps";
import { stepsOf } from "./steps";
import { traceOf } from "./trace";

const metered = (costMicros) => ({
  usage: { input: 9, cacheRead: 0, cacheWrite: 0, output: 1, reasoning: 0 },
  costMicros,
  estimated: false,
});
const round = (startedAt, costMicros) => ({
  ...{ type: "round", slot: "a", provider: "p", model: "m", state: "done", retries: ["transient"] },
  ...{ startedAt, endedAt: startedAt + 5, metered: metered(costMicros) },
  context: { window: 8192, estimate: 12, pruned: 0, sizes: { fixed: 10, message: 2 } },
});
const delegated = (callId, ...parts) => ({
  ...{
    type: "tool",
    callId,
    name: "delegate",
    input: {},
    summary: "Sub-agent",
    state: "done",
    output: "Found",
  },
  ...{ startedAt: 20, endedAt: 40, passedHooks: ["h"], agent: { parts, outcome: "done" } },
});
const PARTS = [
  { type: "hook", hookId: "h", point: "before_turn", round: 1, action: "amend", context: "It rains." },
  { type: "guidance", note: "Be brief." },
  { type: "charge", cause: "summary", model: "m", metered: metered(1) },
  { type: "notice", level: "hmmm", code: "summarised", text: "Summarised." },
  round(10, 2),
  { type: "reasoning", text: "Hm." },
  delegated("c1", round(21, 4), delegated("c2", round(30, 8))),
  round(50, 16),
  { type: "text", text: "Done." },
  { type: "check", outcome: "kept" },
];

it("gives stored parts the trace that their turn put on the chain, from any origin", () => {
  // If this changes, every stored turn's bundle is refused.
  const onTheChain = "44e54c7c5e2150773fdac9d30d0355df8294f136a848fd08b9497d229dc7c493";
  for (const origin of [0, 7]) expect(traceOf(stepsOf(PARTS, origin), origin, sha256)).toBe(onTheChain);
});

it("nests sub-agents under their calls, each with all that it cost", () => {
  const outer = nestSteps(stepsOf(PARTS, 0)).find(({ step }) => step.kind === "tool");
  expect(outer.costMicros).toBe(12);
  expect(outer.inner.map(({ step, costMicros }) => `${step.kind} ${costMicros}`)).toEqual([
    "model 4",
    "hook 0",
    "tool 8",
  ]);
});
