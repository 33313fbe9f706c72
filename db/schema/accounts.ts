import { sql } from "drizzle-orm";
import { index, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import { createdAt, instant } from "./columns";

export const users = pgTable(
  "users",
  {
    id: text("id").primaryKey(),
    /** Lower case. */
    email: text("email").notNull().unique(),
    role: text("role", { enum: ["owner", "member"] }).notNull(),
    /** The emergency stop. The owner's holds for everybody. */
    haltedAt: instant("halted_at"),
    createdAt: createdAt(),
  },
  (table) => [uniqueIndex("users_one_owner").on(table.role).where(sql`${table.role} = 'owner'`)],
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
