import { bigserial, doublePrecision, index, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { Lesson } from "@/engine/bandit/learn";
import type { Rating } from "@/engine/turn/chat-message";
import { conversationId } from "./conversations";

/** One row for each answer that the bandit learnt from. */
export const banditCorrelations = pgTable(
  "bandit_correlations",
  {
    conversationId: conversationId(),
    answerId: text("answer_id").notNull(),
    userId: text("user_id").notNull(),
    seq: bigserial("seq", { mode: "number" }),
    toolArm: text("tool_arm"),
    modelArm: text("model_arm").notNull(),
    ptcaArm: text("ptca_arm"),
    pcnaArm: text("pcna_arm"),
    jointReward: doublePrecision("joint_reward").notNull(),
    lesson: json("lesson").$type<Lesson>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.conversationId, table.answerId] }),
    index("bandit_correlations_by_user").on(table.userId, table.seq),
  ],
);

/** Thumbs. They are the user's own, and are kept whether or not the bandit is on. */
export const ratings = pgTable(
  "ratings",
  {
    conversationId: conversationId(),
    answerId: text("answer_id").notNull(),
    userId: text("user_id").notNull(),
    rating: text("rating").$type<Rating>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.conversationId, table.answerId] })],
);
