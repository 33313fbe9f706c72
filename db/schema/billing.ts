import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  check,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
} from "drizzle-orm/pg-core";
import { FOUNDER_SEATS, type Item, type Plan } from "@/engine/billing/catalogue";
import type { CreditKind, Renewal } from "@/engine/billing/entitlement";
import { userId, users } from "./accounts";
import { createdAt, instant } from "./columns";

const micros = (name: string) => bigint(name, { mode: "number" }).notNull();

/** What gives a user a plan. All but `complimentary` is worked out from Stripe's records. */
export const billingAccounts = pgTable("billing_accounts", {
  userId: userId().primaryKey(),
  complimentary: text("complimentary").$type<Plan>(),
  /** When Stripe was last read. Core holds only until `coreUntil`. */
  paidPlan: text("paid_plan").$type<Plan>(),
  coreUntil: instant("core_until"),
  renewal: jsonb("renewal").$type<Renewal>(),
  clearing: jsonb("clearing").$type<Item[]>().notNull().default([]),
});

/** Append-only: a trigger refuses every update, and every deletion but that of the user. */
export const creditEntries = pgTable(
  "credit_entries",
  {
    userId: userId(),
    seq: integer("seq").notNull(),
    kind: text("kind").$type<CreditKind>().notNull(),
    ref: text("ref").notNull(),
    micros: micros("micros"),
    /** After this entry, so that a turn need not add the ledger up. */
    balanceMicros: micros("balance_micros"),
    note: text("note"),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.seq] }),
    index("credit_entries_but_spending").on(table.userId).where(sql`${table.kind} <> 'spend'`),
    check(
      "credit_entries_never_overspent",
      sql`${table.micros} >= 0 or ${table.balanceMicros} >= 0 or ${table.kind} in ('refund', 'dispute')`,
    ),
  ],
);

/** It outlives its user, and then ties payments to nobody. */
export const stripeCustomers = pgTable(
  "stripe_customers",
  {
    id: text("id").primaryKey(),
    userId: text("user_id")
      .unique()
      .references(() => users.id, { onDelete: "set null" }),
    livemode: boolean("livemode").notNull(),
    /** When it is next reconciled. */
    dueAt: instant("due_at").notNull(),
    /** One process at a time deals with Stripe for a customer. */
    leaseUntil: instant("lease_until"),
    fence: integer("fence").notNull().default(0),
  },
  (table) => [index("stripe_customers_due").on(table.dueAt)],
);

const customerId = () =>
  text("customer_id")
    .notNull()
    .references(() => stripeCustomers.id, { onDelete: "cascade" });

export const payments = pgTable(
  "payments",
  {
    /** The charge's. */
    id: text("id").primaryKey(),
    customerId: customerId(),
    item: text("item").$type<Item>(),
    paidAt: instant("paid_at").notNull(),
    paid: micros("paid_micros"),
    refunded: micros("refunded_micros"),
    disputed: micros("disputed_micros"),
    lost: micros("lost_micros"),
  },
  (table) => [index("payments_by_customer").on(table.customerId), index("payments_by_time").on(table.paidAt)],
);

/** A row for each seat that is sold or held. The key and the check leave no room for one too many. */
export const founderSeats = pgTable(
  "founder_seats",
  { seat: integer("seat").primaryKey(), customerId: customerId().unique() },
  (table) => [
    check("founder_seats_are_few", sql`${table.seat} between 1 and ${sql.raw(`${FOUNDER_SEATS}`)}`),
  ],
);

/** Only what an event points to is kept: its payload is out of date by the time it is read, and names people. */
export const stripeEvents = pgTable(
  "stripe_events",
  {
    id: text("id").primaryKey(),
    type: text("type").notNull(),
    customerId: text("customer_id"),
    /** A dispute names no customer. */
    chargeId: text("charge_id"),
    attempts: integer("attempts").notNull().default(0),
    /** Null once it has been acted on. */
    dueAt: instant("due_at"),
    createdAt: createdAt(),
  },
  (table) => [
    index("stripe_events_due").on(table.dueAt).where(sql`${table.dueAt} is not null`),
    index("stripe_events_by_time").on(table.createdAt),
  ],
);
