import { bigserial, boolean, doublePrecision, index, json, pgTable, text } from "drizzle-orm/pg-core";
import type { PastFiring, Snapshot } from "@/engine/edcm/history";
import { userId } from "./accounts";
import { instant } from "./columns";
import { conversationId } from "./conversations";

const placed = () => ({
  seq: bigserial("seq", { mode: "number" }).primaryKey(),
  userId: userId(),
  conversationId: conversationId(),
  answerId: text("answer_id").notNull(),
  at: instant("at").notNull(),
});

export const edcmSnapshots = pgTable(
  "edcm_snapshots",
  {
    ...placed(),
    before: json("before").$type<Snapshot["before"]>().notNull(),
    after: json("after").$type<Snapshot["after"]>(),
    alerts: json("alerts").$type<Snapshot["alerts"]>().notNull(),
    operators: json("operators").$type<Snapshot["operators"]>().notNull(),
    foreign: boolean("not_english").notNull(),
  },
  (table) => [
    index("edcm_snapshots_by_user").on(table.userId, table.seq),
    index("edcm_snapshots_by_conversation").on(table.conversationId),
  ],
);

export const edcmFirings = pgTable(
  "edcm_firings",
  {
    ...placed(),
    directive: text("directive").$type<PastFiring["directive"]>().notNull(),
    value: doublePrecision("value").notNull(),
    threshold: doublePrecision("threshold").notNull(),
    evidence: json("evidence").$type<PastFiring["evidence"]>().notNull(),
    after: doublePrecision("after"),
    next: doublePrecision("next"),
    outcome: text("outcome").$type<PastFiring["outcome"]>().notNull(),
  },
  (table) => [
    index("edcm_firings_by_user").on(table.userId, table.seq),
    index("edcm_firings_by_conversation").on(table.conversationId),
  ],
);
