import { bigint, index, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { AuditEvent } from "@/engine/audit/chain";
import { userId } from "./accounts";
import { createdAt, instant } from "./columns";

export const auditEvents = pgTable(
  "audit_events",
  {
    userId: userId(),
    seq: bigint("seq", { mode: "number" }).notNull(),
    event: json("event").$type<AuditEvent>().notNull(),
    hash: text("hash").notNull(),
    /** Repeats the event's thread, so that its content can be found and erased. */
    conversationId: text("conversation_id"),
    salt: text("salt"),
    content: text("content"),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.seq] }),
    index("audit_events_by_conversation").on(table.conversationId),
  ],
);

export const auditHeads = pgTable("audit_heads", {
  userId: userId().primaryKey(),
  seq: bigint("seq", { mode: "number" }).notNull(),
  hash: text("hash").notNull(),
  keyId: text("key_id").notNull(),
  signature: text("signature").notNull(),
});

/** The public half of each instance key that this database has been used with. */
export const signingKeys = pgTable("signing_keys", {
  id: text("id").primaryKey(),
  publicKey: text("public_key").notNull(),
  /** Nothing in the database is sealed or signed with it any more. */
  retiredAt: instant("retired_at"),
  createdAt: createdAt(),
});
