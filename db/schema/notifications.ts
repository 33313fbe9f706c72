import { sql } from "drizzle-orm";
import { bigint, boolean, index, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import type { NotificationKind } from "@/engine/notifications/notification";
import { userId } from "./accounts";
import { createdAt, instant } from "./columns";

export const notifications = pgTable(
  "notifications",
  {
    id: text("id").primaryKey(),
    /** Orders those of one commit, which share their time. */
    number: bigint("number", { mode: "number" }).generatedAlwaysAsIdentity(),
    userId: userId(),
    key: text("key").notNull(),
    kind: text("kind").$type<NotificationKind>().notNull(),
    title: text("title").notNull(),
    body: text("body").notNull(),
    href: text("href"),
    conversationId: text("conversation_id"),
    urgent: boolean("urgent").notNull(),
    /** It may quote the user's mail or Drive. That is assumed of those from before this was noted. */
    confidential: boolean("confidential").notNull().default(true),
    /** The user had a device when it was made, and it has not been handed to a job yet. */
    pushOwed: boolean("push_owed").notNull(),
    /** The same for a linked chat account, and the outbox. */
    chatOwed: boolean("chat_owed").notNull().default(false),
    read: boolean("read").notNull().default(false),
    /** Its words are gone. The row stays until it expires, so that its key cannot be used again. */
    deleted: boolean("deleted").notNull().default(false),
    createdAt: createdAt(),
  },
  (table) => [
    uniqueIndex("notifications_once").on(table.userId, table.key),
    index("notifications_by_user").on(table.userId, table.number),
    index("notifications_owed").on(table.userId).where(sql`${table.pushOwed}`),
    index("notifications_owed_to_chats").on(table.userId).where(sql`${table.chatOwed}`),
  ],
);

export const pushDevices = pgTable(
  "push_devices",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    name: text("name").notNull(),
    /** SHA-256 of the endpoint, by which a browser finds itself in the list. */
    digest: text("digest").notNull(),
    /** The endpoint and its keys: encrypted, and bound to the user. */
    sealedSubscription: text("sealed_subscription").notNull(),
    pushedAt: instant("pushed_at"),
    /** Why the last push did not arrive. */
    problem: text("problem"),
    createdAt: createdAt(),
  },
  (table) => [uniqueIndex("push_devices_once").on(table.userId, table.digest)],
);
