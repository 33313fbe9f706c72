import { index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { userId } from "./accounts";
import { createdAt } from "./columns";

export const attachments = pgTable(
  "attachments",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    filename: text("filename").notNull(),
    mediaType: text("media_type").notNull(),
    size: integer("size").notNull(),
    /** Its copy in the workspace. */
    path: text("path").notNull(),
    createdAt: createdAt(),
  },
  (table) => [index("attachments_by_user").on(table.userId)],
);
