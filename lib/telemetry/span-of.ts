import type { AnswerPart } from "@/engine/turn/entry";

/** A step of a turn that has ended, by OpenTelemetry's conventions for generative AI. It holds nobody's words. */
export function spanOf(part: AnswerPart) {
  if (part.type !== "round" && part.type !== "tool") return undefined;
  const { startedAt, endedAt } = part;
  if (startedAt === undefined || endedAt === undefined) return undefined;
  const step = { startedAt, endedAt, failed: part.state === "failed" };
  if (part.type === "tool") {
    const attributes = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": part.name };
    return { ...step, name: `execute_tool ${part.name}`, attributes };
  }
  const attributes = {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": part.provider,
    "gen_ai.request.model": part.model,
    "gen_ai.usage.input_tokens": part.metered?.usage.input,
    "gen_ai.usage.output_tokens": part.metered?.usage.output,
    "a0p.cost.micros": part.metered?.costMicros ?? undefined,
  };
  return { ...step, name: `chat ${part.model}`, attributes };
}
