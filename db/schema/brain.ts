import { json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { Stage } from "@/engine/brain/preset";
import type { ProviderId } from "@/engine/model/slot";
import { userId } from "./accounts";
import { createdAt } from "./columns";

/** A user's own presets, and their changes to the built-in ones, which keep the built-in's id. */
export const brainPresets = pgTable(
  "brain_presets",
  {
    userId: userId(),
    id: text("id").notNull(),
    name: text("name").notNull(),
    description: text("description").notNull(),
    stages: json("stages").$type<Stage[]>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.id] })],
);

/** Providers and models that the slot form offers a user. It has no place for a key. */
export const modelRegistry = pgTable(
  "model_registry",
  {
    userId: userId(),
    /** The name in lower case, or a built-in provider's id. */
    id: text("id").notNull(),
    name: text("name").notNull(),
    format: text("format").$type<ProviderId>().notNull(),
    baseUrl: text("base_url").notNull(),
    models: json("models").$type<string[]>().notNull(),
    notes: text("notes").notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.id] })],
);
