import { bigint, boolean, date, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { CallCause, ModelCall } from "@/engine/model/usage";
import { userId } from "./accounts";
import { createdAt } from "./columns";

/** The ledger of model calls. It outlives the conversations that it names. */
export const modelCalls = pgTable(
  "model_calls",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    conversationId: text("conversation_id"),
    cause: text("cause").$type<CallCause>().notNull(),
    slot: text("slot").notNull(),
    provider: text("provider").notNull(),
    model: text("model").notNull(),
    outcome: text("outcome").$type<ModelCall["outcome"]>().notNull(),
    inputTokens: integer("input_tokens").notNull(),
    cacheReadTokens: integer("cache_read_tokens").notNull(),
    cacheWriteTokens: integer("cache_write_tokens").notNull(),
    outputTokens: integer("output_tokens").notNull(),
    reasoningTokens: integer("reasoning_tokens").notNull(),
    costMicros: bigint("cost_micros", { mode: "number" }),
    estimated: boolean("estimated").notNull(),
    createdAt: createdAt(),
  },
  (table) => [index("model_calls_by_time").on(table.userId, table.createdAt)],
);

/** The ledger's running total for each UTC month, so that a turn need not add the ledger up. */
export const monthlySpend = pgTable(
  "monthly_spend",
  {
    userId: userId(),
    month: date("month").notNull(),
    micros: bigint("micros", { mode: "number" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.month] })],
);
