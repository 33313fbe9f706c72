import { sql } from "drizzle-orm";
import { index, integer, json, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import type { Incidents } from "@/engine/surfaces/fault";
import type { Letter, LetterStatus, Posted } from "@/engine/surfaces/letter";
import type { Heard, Place } from "@/engine/surfaces/message";
import { BOT_STATES, type BotIdentity, type Surface } from "@/engine/surfaces/surface";
import { userId, users } from "./accounts";
import { arrivalNumber, createdAt, instant } from "./columns";

const surface = () => text("surface").$type<Surface>().notNull();

/** An instance has one bot in each app. */
export const surfaceBots = pgTable("surface_bots", {
  surface: surface().primaryKey(),
  /** What the owner saved, encrypted. Null where the environment sets the bot. */
  sealedSetup: text("sealed_setup"),
  /** Of the set-up that the columns below are about. */
  setupDigest: text("setup_digest"),
  /** Raised by each new holder of the connection. A write that names an older one is refused. */
  fence: integer("fence").notNull().default(0),
  leaseUntil: instant("lease_until").notNull().defaultNow(),
  state: text("state", { enum: BOT_STATES }).notNull().default("connecting"),
  problem: text("problem"),
  identity: json("identity").$type<BotIdentity>(),
  /** What the adapter needs to resume its connection. */
  kept: json("kept"),
  incidents: json("incidents").$type<Incidents>().notNull().default({}),
});

/** A chat account that belongs to a user. */
export const surfaceLinks = pgTable(
  "surface_links",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    surface: surface(),
    accountId: text("account_id").notNull(),
    name: text("name").notNull(),
    /** Its direct chat with one bot, and the last message there, from which missed ones are fetched. */
    direct: json("direct").$type<{ bot: string; chat: string; messageId: string }>(),
    usedAt: instant("used_at").notNull().defaultNow(),
    createdAt: createdAt(),
  },
  (table) => [
    uniqueIndex("surface_links_once").on(table.surface, table.accountId),
    index("surface_links_by_user").on(table.userId),
  ],
);

/** A user has one code at a time. */
export const surfaceLinkCodes = pgTable("surface_link_codes", {
  userId: userId().primaryKey(),
  digest: text("digest").notNull().unique(),
  expiresAt: instant("expires_at").notNull(),
});

/** What a user's commands have set for their direct messages, or for one room. */
export const surfaceChoices = pgTable(
  "surface_choices",
  {
    userId: userId(),
    /** A room's key, or "" for direct messages. */
    room: text("room").notNull(),
    slot: text("slot"),
    /** `/new`: no conversation that was last active before this is continued. */
    freshAt: instant("fresh_at"),
    /** The user's last message in a thread. All before it has been given as context. */
    readUpTo: text("read_up_to"),
  },
  (table) => [primaryKey({ columns: [table.userId, table.room] })],
);

export const surfaceInbox = pgTable(
  "surface_inbox",
  {
    surface: surface(),
    key: text("key").notNull(),
    number: arrivalNumber(),
    accountId: text("account_id").notNull(),
    /** Null once it has been handled. The row stays, so that its key cannot be used again. */
    heard: json("heard").$type<Heard>(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.surface, table.key] }),
    index("surface_inbox_open").on(table.surface, table.number).where(sql`${table.heard} is not null`),
    index("surface_inbox_by_time").on(table.surface, table.createdAt),
  ],
);

export const surfaceOutbox = pgTable(
  "surface_outbox",
  {
    id: text("id").primaryKey(),
    number: arrivalNumber(),
    surface: surface(),
    /** Null for a note to a stranger. */
    userId: text("user_id").references(() => users.id, { onDelete: "cascade" }),
    /** Unlinking the account ends what is owed to it. */
    accountId: text("account_id").notNull(),
    /** Null for the account's direct chat. */
    place: json("place").$type<Place>(),
    /** Letters of one lane go in order. */
    lane: text("lane").notNull(),
    letter: json("letter").$type<Letter>().notNull(),
    /** It is not due while this turn is queued. */
    turnId: text("turn_id"),
    /** Nor while this approval is unanswered. */
    approvalId: text("approval_id"),
    posted: json("posted").$type<Posted>().notNull(),
    status: text("status").$type<LetterStatus>().notNull().default("open"),
    /** Failures in a row. */
    tries: integer("tries").notNull().default(0),
    problem: text("problem"),
    dueAt: instant("due_at").notNull().defaultNow(),
    createdAt: createdAt(),
  },
  (table) => [
    index("surface_outbox_open").on(table.surface, table.number).where(sql`${table.status} = 'open'`),
    index("surface_outbox_by_user").on(table.userId, table.number),
  ],
);
