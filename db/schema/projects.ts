import { index, json, pgTable, text } from "drizzle-orm/pg-core";
import type { FilePart } from "@/engine/turn/entry";
import { userId } from "./accounts";
import { createdAt } from "./columns";

export const projects = pgTable(
  "projects",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    name: text("name").notNull(),
    instructions: text("instructions").notNull(),
    /** Attachments, in the form that a message holds them. */
    files: json("files").$type<FilePart[]>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index("projects_by_user").on(table.userId)],
);
