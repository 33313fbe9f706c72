import { sql } from "drizzle-orm";
import { boolean, index, integer, json, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import type { Charter } from "@/engine/jobs/run";
import type { Surface } from "@/engine/surfaces/surface";
import type { Notice } from "@/engine/turn/chat-message";
import type { TurnEvent } from "@/engine/turn/turn-event";
import { createdAt, instant } from "./columns";
import { conversationId } from "./conversations";

/** Open turns only. What lasts of a turn is its answer: the entry with the same id. */
export const turns = pgTable(
  "turns",
  {
    id: text("id").primaryKey(),
    userId: text("user_id").notNull(),
    conversationId: conversationId(),
    /** The slot that was asked for. Null leaves it to the router. */
    slot: text("slot"),
    /** `queued` has not begun. `running` with a lapsed lease is up for any instance to take. */
    status: text("status", { enum: ["queued", "running", "waiting"] }).notNull(),
    /** Raised by each new holder of the lease. A write that names an older one is refused. */
    fence: integer("fence").notNull().default(0),
    leaseUntil: instant("lease_until").notNull().defaultNow(),
    /** Takeovers since it last waited. A turn that keeps taking its server down is given up. */
    takeovers: integer("takeovers").notNull().default(0),
    stopRequested: text("stop_requested", { enum: ["user", "emergency"] }),
    /** A newer message is queued behind this turn. */
    steered: boolean("steered").notNull().default(false),
    /** Found while accepting the message, and shown at the top of the answer. */
    notices: json("notices").$type<Notice[]>().notNull(),
    charter: json("charter").$type<Charter>(),
    /** The chat app that its newest message came from. */
    surface: text("surface").$type<Surface>(),
    createdAt: createdAt(),
  },
  (table) => [
    index("turns_by_conversation").on(table.conversationId),
    index("turns_by_user").on(table.userId),
    uniqueIndex("turns_one_begun")
      .on(table.conversationId)
      .where(sql`${table.status} in ('running', 'waiting')`),
  ],
);

/** A batch of a turn's events. */
export const turnEvents = pgTable(
  "turn_events",
  {
    turnId: text("turn_id")
      .notNull()
      .references(() => turns.id, { onDelete: "cascade" }),
    seq: integer("seq").notNull(),
    events: json("events").$type<TurnEvent[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.turnId, table.seq] })],
);
