import { sql } from "drizzle-orm";
import type { ModelCall } from "@/engine/model/usage";
import { preparedInsert, preparedWrite } from "../prepared";
import { modelCalls, monthlySpend } from "../schema/model-calls";
import type { Change } from "../scope";

export const THIS_MONTH = sql`date_trunc('month', now() at time zone 'utc')::date`;

const insert = preparedInsert(modelCalls);
const addSpend = preparedWrite((db, spend: { userId: string; micros: number }) =>
  db
    .insert(monthlySpend)
    .values({ ...spend, month: THIS_MONTH })
    .onConflictDoUpdate({
      target: [monthlySpend.userId, monthlySpend.month],
      set: { micros: sql`${monthlySpend.micros} + excluded.micros` },
    }),
);

export function insertModelCall(change: Change, { usage, ...call }: ModelCall): void {
  const { userId } = change;
  change.write(
    insert({
      ...call,
      userId,
      inputTokens: usage.input,
      cacheReadTokens: usage.cacheRead,
      cacheWriteTokens: usage.cacheWrite,
      outputTokens: usage.output,
      reasoningTokens: usage.reasoning,
    }),
  );
  if (call.costMicros) change.write(addSpend({ userId, micros: call.costMicros }));
}
