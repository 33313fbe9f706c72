import { json, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import type { LineUp } from "@/engine/hub/line-up";
import { userId } from "./accounts";
import { createdAt } from "./columns";

/** A hub run itself is a row of `runs`, and its answers are that run's steps. */
export const hubLineUps = pgTable(
  "hub_line_ups",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    name: text("name").notNull(),
    lineUp: json("line_up").$type<LineUp>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [uniqueIndex("hub_line_ups_by_name").on(table.userId, table.name)],
);
