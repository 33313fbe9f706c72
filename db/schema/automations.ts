import { bigint, index, json, pgTable, text } from "drizzle-orm/pg-core";
import type { AutomationStatus, PlannedStep } from "@/engine/automation/automation";
import { userId } from "./accounts";
import { createdAt } from "./columns";

/** It has the id of its run and of its conversation, and outlasts both. */
export const automations = pgTable(
  "automation_tasks",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    name: text("name").notNull(),
    spec: text("spec").notNull(),
    slot: text("slot"),
    budgetMicros: bigint("budget_micros", { mode: "number" }).notNull(),
    status: text("status").$type<AutomationStatus>().notNull(),
    /** How it stood when it failed or was cancelled. */
    resumesAs: text("resumes_as").$type<AutomationStatus>(),
    steps: json("steps").$type<PlannedStep[]>().notNull().default([]),
    result: text("result"),
    error: text("error"),
    createdAt: createdAt(),
  },
  (table) => [index("automations_by_user").on(table.userId, table.createdAt)],
);
