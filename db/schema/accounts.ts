import { sql } from "drizzle-orm";
import { boolean, index, integer, jsonb, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import type { StoredTerms } from "@/engine/members/terms";
import { createdAt, instant } from "./columns";

export const users = pgTable(
  "users",
  {
    id: text("id").primaryKey(),
    /** Lower case. */
    email: text("email").notNull().unique(),
    role: text("role", { enum: ["owner", "member"] }).notNull(),
    passwordHash: text("password_hash"),
    /** The emergency stop. The owner's holds for everybody. */
    haltedAt: instant("halted_at"),
    suspendedAt: instant("suspended_at"),
    terms: jsonb("terms").$type<StoredTerms>().notNull().default({}),
    createdAt: createdAt(),
  },
  (table) => [
    uniqueIndex("users_one_owner").on(table.role).where(sql`${table.role} = 'owner'`),
    index("users_by_age").on(table.createdAt, table.id),
  ],
);

export const userId = () =>
  text("user_id")
    .notNull()
    .references(() => users.id, { onDelete: "cascade" });

export const apiTokens = pgTable(
  "api_tokens",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    name: text("name").notNull(),
    hash: text("hash").notNull().unique(),
    createdAt: createdAt(),
  },
  (table) => [index("api_tokens_by_user").on(table.userId)],
);

/** A signed-in browser. Its cookie names a row here, so deleting the row signs it out. */
export const sessions = pgTable(
  "sessions",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    /** Its browser and system, in words. */
    device: text("device"),
    /** It opens nothing until the second factor's code is given. */
    awaitsCode: boolean("awaits_code").notNull().default(false),
    usedAt: instant("used_at"),
    createdAt: createdAt(),
    expiresAt: instant("expires_at").notNull(),
  },
  (table) => [index("sessions_by_user").on(table.userId)],
);

/** An account elsewhere that signs a user in. A subject means something only under its issuer. */
export const identities = pgTable(
  "identities",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    issuer: text("issuer").notNull(),
    subject: text("subject").notNull(),
    /** Only to tell the user which account it is. */
    email: text("email"),
    createdAt: createdAt(),
  },
  (table) => [
    uniqueIndex("identities_one_holder").on(table.issuer, table.subject),
    index("identities_by_user").on(table.userId),
  ],
);

export const invitations = pgTable("invitations", {
  id: text("id").primaryKey(),
  /** Who made it. */
  userId: userId(),
  name: text("name").notNull(),
  hash: text("hash").notNull().unique(),
  createdAt: createdAt(),
  expiresAt: instant("expires_at").notNull(),
});

/** One for each start, as several instances may each print their own. Using one ends them all. */
export const setupLinks = pgTable("setup_links", {
  hash: text("hash").primaryKey(),
  expiresAt: instant("expires_at").notNull(),
});

export const signInAttempts = pgTable(
  "sign_in_attempts",
  {
    source: text("source").primaryKey(),
    count: integer("count").notNull(),
    expiresAt: instant("expires_at").notNull(),
  },
  (table) => [index("sign_in_attempts_by_expiry").on(table.expiresAt)],
);

/** An authenticator app. It counts once it is confirmed. */
export const secondFactors = pgTable("second_factors", {
  userId: userId().primaryKey(),
  sealedSecret: text("sealed_secret").notNull(),
  confirmedAt: instant("confirmed_at"),
  /** The 30 s step of the last code that was taken. Only a later one's is taken next. */
  lastStep: integer("last_step").notNull().default(0),
  recoveryHashes: jsonb("recovery_hashes").$type<string[]>().notNull().default([]),
});

const purpose = () => text("purpose", { enum: ["reset", "sign-up"] }).notNull();

/** A one-time link for one email. Its purpose is the page that it opens. */
export const emailLinks = pgTable("email_links", {
  hash: text("hash").primaryKey(),
  purpose: purpose(),
  email: text("email").notNull(),
  expiresAt: instant("expires_at").notNull(),
});

/** Somebody has asked for such a link. It is made only as its mail is sent, so it is never stored in the clear. */
export const mailRequests = pgTable("mail_requests", {
  id: text("id").primaryKey(),
  purpose: purpose(),
  email: text("email").notNull(),
  tries: integer("tries").notNull().default(0),
  dueAt: instant("due_at").notNull(),
});

/** The id of an account that is being deleted, until nothing of it is left. */
export const deletions = pgTable("deletions", { id: text("id").primaryKey(), createdAt: createdAt() });
