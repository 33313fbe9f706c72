import { sql } from "drizzle-orm";
import { bigint, boolean, date, index, integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { Charge, Hold } from "@/engine/budget/ledger";
import type { CallCause } from "@/engine/model/usage";
import { userId } from "./accounts";
import { createdAt, instant } from "./columns";

const count = (name: string) => bigint(name, { mode: "number" });

/** The ledger of model calls and paid tools. It outlives the conversations that it names. */
export const modelCalls = pgTable(
  "model_calls",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    conversationId: text("conversation_id"),
    turnId: text("turn_id"),
    runId: text("run_id"),
    cause: text("cause").$type<CallCause>().notNull(),
    slot: text("slot").notNull(),
    provider: text("provider").notNull(),
    model: text("model").notNull(),
    outcome: text("outcome").$type<Charge["outcome"]>().notNull(),
    inputTokens: integer("input_tokens").notNull(),
    cacheReadTokens: integer("cache_read_tokens").notNull(),
    cacheWriteTokens: integer("cache_write_tokens").notNull(),
    outputTokens: integer("output_tokens").notNull(),
    reasoningTokens: integer("reasoning_tokens").notNull(),
    savedTokens: integer("saved_tokens").notNull().default(0),
    costMicros: count("cost_micros"),
    estimated: boolean("estimated").notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    index("model_calls_by_time").on(table.userId, table.createdAt),
    index("model_calls_by_turn").on(table.turnId).where(sql`${table.turnId} is not null`),
    index("model_calls_by_run").on(table.runId).where(sql`${table.runId} is not null`),
  ],
);

/** What the limits count: all money, the part of it that is on the owner's keys, and tokens of unknown price. */
const amounts = () => ({
  micros: count("micros").notNull(),
  ownerMicros: count("owner_micros").notNull(),
  unpricedTokens: count("unpriced_tokens").notNull(),
});

/** The ledger's running totals for each UTC day, so that a turn need not add the ledger up. */
export const dailySpend = pgTable(
  "daily_spend",
  {
    userId: userId(),
    day: date("day").notNull(),
    ...amounts(),
    /** The part of `ownerMicros` that a plan's allowance covered. */
    allowanceMicros: count("allowance_micros").notNull().default(0),
  },
  (table) => [primaryKey({ columns: [table.userId, table.day] }), index("daily_spend_by_day").on(table.day)],
);

/** The worst case of each call that is under way. */
export const holds = pgTable(
  "holds",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    /** A turn's holds last while the turn is open, since whoever takes it over settles them. */
    turnId: text("turn_id"),
    /** Any other lasts while its process renews it. */
    leaseUntil: instant("lease_until").notNull(),
    hold: json("hold").$type<Hold>().notNull(),
    ...amounts(),
  },
  (table) => [index("holds_by_user").on(table.userId)],
);

/** What accounts that have been deleted spent on the owner's keys, together. A month is named by its first day. */
export const departedSpend = pgTable("departed_spend", {
  month: date("month").primaryKey(),
  ownerMicros: count("owner_micros").notNull(),
});
