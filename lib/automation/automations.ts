import type { Scope } from "@/db/scope";
import { listPendingApprovals } from "@/db/stores/approvals";
import {
  type AutomationRow,
  findAutomation,
  listAutomationRows,
  removeAutomation,
  updateAutomation,
} from "@/db/stores/automations";
import { findOwnConversation } from "@/db/stores/conversations";
import { findCostedRun, findRun, removeRun, updateRun } from "@/db/stores/runs";
import { decision } from "@/engine/audit/decision";
import type { AutomationSummary, AutomationView } from "@/engine/automation/automation";
import { MICROS_PER_USD, toMicros } from "@/engine/budget/budget";
import { AppError, notFound } from "@/engine/errors";
import { refuseIfHalted } from "@/lib/halt/refuse-if-halted";
import { cancelRun, retryRun } from "@/lib/jobs/runs";
import { wakeRun } from "@/lib/jobs/transitions";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { GoAhead } from "./schemas";

export async function requireAutomation(scope: Scope, id: string): Promise<AutomationRow> {
  const row = await findAutomation(scope, id);
  if (!row) throw notFound("automation");
  return row;
}

function toSummary({
  id,
  name,
  status,
  steps,
  createdAt,
}: Pick<AutomationRow, "id" | "name" | "status" | "steps" | "createdAt">): AutomationSummary {
  const stepsDone = steps.filter(({ result }) => result !== undefined).length;
  return { id, name, status, stepCount: steps.length, stepsDone, createdAt: createdAt.toISOString() };
}

/** Newest first. */
export const listAutomations = async (user: UserRuntime) => (await listAutomationRows(user)).map(toSummary);

export async function readAutomation(user: UserRuntime, id: string): Promise<AutomationView> {
  const [row, run, conversation, approvals] = await Promise.all([
    requireAutomation(user, id),
    findCostedRun(user, id),
    findOwnConversation(user, id),
    listPendingApprovals(user),
  ]);
  const { spec, steps, slot, result, error } = row;
  const approval = approvals.find(({ conversationId }) => conversationId === id);
  return {
    ...{ ...toSummary(row), spec, steps, slot, result, error },
    budgetUsd: row.budgetMicros / MICROS_PER_USD,
    costMicros: run?.costMicros ?? null,
    conversationId: conversation?.id ?? null,
    approval: approval ? { id: approval.id, summary: approval.summary } : null,
    canResume: row.resumesAs !== null && run !== undefined,
  };
}

export async function exportAutomations(user: UserRuntime): Promise<AutomationView[]> {
  const views = [];
  for (const { id } of await listAutomationRows(user)) views.push(await readAutomation(user, id));
  return views;
}

/** Confirms the steps of one that is proposed, or resumes one that has failed or was cancelled. Twice is harmless. */
export async function runAutomation(
  user: UserRuntime,
  id: string,
  { steps, budgetUsd }: GoAhead,
): Promise<void> {
  const { redact } = await resolveSlots(user.runtime, user);
  const resumes = await user.change(async (change) => {
    const [row] = await Promise.all([requireAutomation(change, id), refuseIfHalted(change)]);
    if (row.status === "planning") throw new AppError("conflict", "Its steps are still being planned.");
    if (row.status === "done") throw new AppError("conflict", "It is done. Start a new one from its spec.");
    const texts = steps?.map(redact) ?? row.steps.map(({ text }) => text);
    const areSame = JSON.stringify(texts) === JSON.stringify(row.steps.map(({ text }) => text));
    if (row.status !== "proposed" && !areSame)
      throw new AppError("conflict", "Its steps can no longer be changed.");
    const budgetMicros = budgetUsd === undefined ? row.budgetMicros : toMicros(budgetUsd);
    updateAutomation(change, id, { budgetMicros });
    updateRun(change, id, { budgetMicros });
    if (row.status !== "proposed") return row.status !== "running";

    updateAutomation(change, id, { status: "running", steps: texts.map((text) => ({ text })) });
    const facts = { steps: texts.length, budgetMicros };
    change.audit(decision("automation.confirmed", { conversationId: id, refs: [id], facts, content: texts }));
    wakeRun(change, id);
    return false;
  });
  if (resumes) await retryRun(user, id);
  user.runtime.jobs.wake(user.userId);
}

/** Its conversation, and the files that it made, stay. */
export async function deleteAutomation(user: UserRuntime, id: string): Promise<void> {
  await requireAutomation(user, id);
  if (await findRun(user, id)) await cancelRun(user, id);
  await user.change((change) => {
    removeAutomation(change, id);
    removeRun(change, id);
    change.audit(decision("automation.deleted", { refs: [id] }));
  });
}
