import { integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { ProviderId, TokenPrice } from "@/engine/model/slot";
import { userId } from "./accounts";

export const slots = pgTable(
  "slots",
  {
    userId: userId(),
    slot: text("slot").notNull(),
    label: text("label").notNull(),
    provider: text("provider").$type<ProviderId>().notNull(),
    model: text("model").notNull(),
    baseUrl: text("base_url").notNull(),
    /** Encrypted, and bound to the user and the origin of `baseUrl`. */
    sealedKey: text("sealed_key"),
    contextWindow: integer("context_window"),
    price: json("price").$type<TokenPrice>(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.slot] })],
);
