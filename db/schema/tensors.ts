import { pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { CoreSpec } from "@/engine/tensor/core";
import { userId } from "./accounts";
import { bytes } from "./columns";

/** Ψ's and Ω's cells, as little-endian 32-bit floats. They lie apart from the state that every batch rewrites. */
export const tensors = pgTable(
  "tensors",
  {
    userId: userId(),
    key: text("key").$type<CoreSpec["key"]>().notNull(),
    cells: bytes("cells").notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.key] })],
);
