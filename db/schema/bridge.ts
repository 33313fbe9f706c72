import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { AuthKind, DeliveryStatus } from "@/engine/bridge/bridge";
import type { BridgeEvent, ContentSource, Outgoing } from "@/engine/bridge/event";
import { userId } from "./accounts";
import { arrivalNumber, createdAt, instant } from "./columns";

export const bridgeReceivers = pgTable(
  "bridge_receivers",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    name: text("name").notNull(),
    url: text("url").notNull(),
    events: json("events").$type<string[]>().notNull(),
    withContent: boolean("with_content").notNull(),
    enabled: boolean("enabled").notNull(),
    sealedSecret: text("sealed_secret").notNull(),
    /** `sealed` is the header's value or the password, and opens only for the origin that it was saved for. */
    auth: json("auth").$type<{ kind: AuthKind; name: string; sealed?: string }>().notNull(),
    deliveredAt: instant("delivered_at"),
    /** Set by the first delivery that fails for good, and cleared by the next that arrives. */
    failingSince: instant("failing_since"),
    /** Of its last attempt. */
    problem: text("problem"),
    /** Events that were dropped since its last batch was made. */
    missed: integer("missed").notNull().default(0),
    createdAt: createdAt(),
  },
  (table) => [index("bridge_receivers_by_user").on(table.userId)],
);

const receiverId = () =>
  text("receiver_id")
    .notNull()
    .references(() => bridgeReceivers.id, { onDelete: "cascade" });

/** Events that are in no batch yet. A user's changes run one at a time, so their numbers are in order. */
export const bridgeOutbox = pgTable(
  "bridge_outbox",
  {
    receiverId: receiverId(),
    number: arrivalNumber(),
    userId: text("user_id").notNull(),
    event: json("event").$type<BridgeEvent>().notNull(),
    /** Null unless its content was allowed out when it happened. */
    source: json("source").$type<ContentSource>(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.receiverId, table.number] })],
);

export const bridgeDeliveries = pgTable(
  "bridge_deliveries",
  {
    id: text("id").primaryKey(),
    number: arrivalNumber(),
    receiverId: receiverId(),
    userId: text("user_id").notNull(),
    batch: json("batch").$type<Outgoing[]>().notNull(),
    missed: integer("missed").notNull(),
    status: text("status").$type<DeliveryStatus>().notNull(),
    /** Raised as an attempt begins. Only the latest may store its outcome. */
    attempts: integer("attempts").notNull().default(0),
    /** Of those, the ones since it was made or replayed. */
    tries: integer("tries").notNull().default(0),
    problem: text("problem"),
    attemptedAt: instant("attempted_at"),
    dueAt: instant("due_at").notNull(),
    /** Until then a process is trusted to be sending it. */
    leaseUntil: instant("lease_until"),
    createdAt: createdAt(),
  },
  (table) => [
    index("bridge_deliveries_by_receiver").on(table.receiverId, table.number),
    index("bridge_deliveries_waiting").on(table.receiverId).where(sql`${table.status} = 'waiting'`),
  ],
);

export const bridgeCallers = pgTable(
  "bridge_callers",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    name: text("name").notNull(),
    task: text("task").notNull(),
    tools: json("tools").$type<string[]>().notNull(),
    slot: text("slot"),
    budgetMicros: bigint("budget_micros", { mode: "number" }).notNull(),
    schedules: json("schedules").$type<string[]>().notNull(),
    enabled: boolean("enabled").notNull(),
    sealedSecret: text("sealed_secret").notNull(),
    calledAt: instant("called_at"),
    createdAt: createdAt(),
  },
  (table) => [index("bridge_callers_by_user").on(table.userId)],
);

/** Apart from its run, which goes with its conversation: a call must not become new again then. */
export const bridgeCalls = pgTable(
  "bridge_calls",
  {
    callerId: text("caller_id")
      .notNull()
      .references(() => bridgeCallers.id, { onDelete: "cascade" }),
    /** SHA-256 of its `webhook-id`. */
    key: text("key").notNull(),
    userId: text("user_id").notNull(),
    /** SHA-256 of what it asked for. */
    digest: text("digest").notNull(),
    /** Null for a plain reminder, which needs no job. */
    runId: text("run_id"),
    receivedAt: instant("received_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.callerId, table.key] })],
);
