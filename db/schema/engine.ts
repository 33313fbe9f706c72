import { bigserial, index, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { EngineState } from "@/engine/guidance/engine-state";
import { userId } from "./accounts";
import { createdAt } from "./columns";
import { conversationId } from "./conversations";

/** Ended turns that the engine has not learnt from yet. */
export const undigestedTurns = pgTable(
  "undigested_turns",
  {
    seq: bigserial("seq", { mode: "number" }).primaryKey(),
    userId: text("user_id").notNull(),
    conversationId: conversationId(),
    answerId: text("answer_id").notNull(),
    createdAt: createdAt(),
  },
  (table) => [index("undigested_turns_by_user").on(table.userId, table.seq)],
);

export const engineStates = pgTable(
  "engine_states",
  {
    userId: userId(),
    key: text("key").$type<keyof EngineState>().notNull(),
    state: json("state").notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.key] })],
);
