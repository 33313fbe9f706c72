import { jsonb, pgTable } from "drizzle-orm/pg-core";
import { userId } from "./accounts";

/** Only what the user changed, so that an improved default reaches everybody else. */
export const settings = pgTable("settings", {
  userId: userId().primaryKey(),
  changed: jsonb("changed").$type<Record<string, unknown>>().notNull(),
});
