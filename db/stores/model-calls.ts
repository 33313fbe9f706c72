import type { ModelCall } from "@/engine/model/usage";
import { modelCalls } from "../schema/model-calls";
import type { Change } from "../scope";

export function insertModelCall(change: Change, { usage, ...call }: ModelCall): void {
  change.write(
    change.db.insert(modelCalls).values({
      ...call,
      userId: change.userId,
      inputTokens: usage.input,
      cacheReadTokens: usage.cacheRead,
      cacheWriteTokens: usage.cacheWrite,
      outputTokens: usage.output,
      reasoningTokens: usage.reasoning,
    }),
  );
}
