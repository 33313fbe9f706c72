import { BEAT_MS } from "@/engine/beat";
import { NO_TOKENS } from "@/engine/model/usage";

export const ranCall = (fields = {}) => ({
  ...{ type: "tool", callId: "c", name: "run_command", input: {}, summary: "", state: "done" },
  ...{ startedAt: 1, wrote: true, ...fields },
});
export const failedCall = () => ranCall({ state: "failed" });
export const refusedCall = (refusedBy = "S2") =>
  ranCall({ state: "failed", refusedBy, startedAt: undefined, wrote: undefined });
export const times = (count, make) => Array.from({ length: count }, make);

/** An ended turn of one model call, as a digester is given it. */
export const finishedTurn = ({ beat = 0, usd = 0.002, parts = [], ...fields } = {}) => ({
  ...{ id: "turn", conversationId: "conversation", request: "Hello", outcome: "done", replaces: null },
  endedAt: beat * BEAT_MS,
  parts: [{ type: "round", state: "done", metered: { usage: NO_TOKENS, costMicros: usd * 1e6 } }, ...parts],
  ...fields,
});
