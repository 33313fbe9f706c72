import { bigserial, index, integer, json, pgTable, primaryKey, smallint, text } from "drizzle-orm/pg-core";
import type { Projections } from "@/engine/seeds/projections";
import type { SnapshotReason } from "@/engine/seeds/snapshot";
import { userId } from "./accounts";
import { instant } from "./columns";

/** What is in `seed` is not trusted until `hash` has been checked. */
export interface SealedSeed {
  index: number;
  seed: unknown;
  hash: string;
}

/** A seed that has never been written has no row. */
export const memorySeeds = pgTable(
  "memory_seeds",
  {
    userId: userId(),
    index: smallint("index").notNull(),
    seed: json("seed").notNull(),
    hash: text("hash").notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.index] })],
);

export const seedSnapshots = pgTable(
  "memory_tensor_snapshots",
  {
    id: bigserial("id", { mode: "number" }).primaryKey(),
    userId: userId(),
    at: instant("at").notNull(),
    reason: text("reason").$type<SnapshotReason>().notNull(),
    requests: integer("requests").notNull(),
    seeds: json("seeds").$type<SealedSeed[]>().notNull(),
    /** Null for the user's starting ones. */
    projections: json("projections").$type<Projections>(),
  },
  (table) => [index("memory_tensor_snapshots_by_user").on(table.userId, table.id)],
);
