import type { Scope } from "@/db/scope";
import { type HubRunFilter, listHubRunRows, readHubCost, removeHubRun } from "@/db/stores/hub-runs";
import { listSteps } from "@/db/stores/run-steps";
import { findRun, type RunRow } from "@/db/stores/runs";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import { conduct, notMade } from "@/engine/hub/conduct";
import { callsOf } from "@/engine/hub/moves";
import type { HubRun, HubRunSummary } from "@/engine/hub/views";
import { hasEnded } from "@/engine/jobs/run";
import { requireConversation } from "@/lib/chat/require-conversation";
import { cancelRun } from "@/lib/jobs/runs";
import type { UserRuntime } from "@/lib/runtime/caller";
import { HUB_JOB, type HubInput } from "./job";
import { outcomeOf } from "./step-outcome";

export type StoredHubRun = Omit<RunRow, "input"> & { input: HubInput };

const NOT_REACHED = notMade("It was not asked, because the run ended first.");

export async function requireHubRun(scope: Scope, id: string): Promise<StoredHubRun> {
  const run = await findRun(scope, id);
  if (run?.job !== HUB_JOB.name) throw notFound("hub run");
  return { ...run, input: HUB_JOB.input.parse(run.input) };
}

/** Plays the pattern over the stored steps. Of an open run, it gives the results that are final. */
async function readResults(scope: Scope, { id, status, input }: StoredHubRun) {
  const ended = (await listSteps(scope, id)).filter((step) => step.status !== "running");
  const outcomes = new Map(ended.map((step) => [step.name, outcomeOf(step)]));
  const results = await conduct(input.plan, (call) => outcomes.get(call.id) ?? NOT_REACHED);
  if (hasEnded(status)) return results;
  const firstOpen = results.findIndex(({ error }) => error === NOT_REACHED.error);
  return results.filter((result, at) => firstOpen < 0 || at < firstOpen || outcomes.has(result.id));
}

export async function viewHubRun(scope: Scope, run: StoredHubRun): Promise<HubRun> {
  const { id, title, status, conversationId, error, input } = run;
  const { lineUp, prompt, seats, marked } = input.plan;
  // The cost first: a listener adds to it the cost of each result that it hears of later.
  const cost = await readHubCost(scope, id, hasEnded(status));
  return {
    ...{ id, title, status, conversationId, error, prompt, lineUp, marked, ...cost },
    pattern: lineUp.pattern,
    private: input.private,
    createdAt: run.createdAt.toISOString(),
    seats: seats.map(({ slot, name, model }) => ({ slot, name, model })),
    calls: callsOf(input.plan),
    results: await readResults(scope, run),
  };
}

export const readHubRun = async (scope: Scope, id: string) =>
  viewHubRun(scope, await requireHubRun(scope, id));

/** Newest first. */
export async function listHubRuns(scope: Scope, filter: HubRunFilter): Promise<HubRunSummary[]> {
  if (filter.conversationId) await requireConversation(scope, filter.conversationId);
  const rows = await listHubRunRows(scope, filter);
  return rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
}

/** The answers that have come stay, and so does what the others had written. */
export async function stopHubRun(user: UserRuntime, id: string): Promise<void> {
  await requireHubRun(user, id);
  await cancelRun(user, id);
}

export async function deleteHubRun(user: UserRuntime, id: string): Promise<void> {
  await stopHubRun(user, id);
  await user.change(async (change) => {
    const { status, conversationId } = await requireHubRun(change, id);
    if (!hasEnded(status)) throw new AppError("conflict", "That run has been taken up again. Stop it first.");
    removeHubRun(change, id);
    change.audit(decision("hub.run_deleted", { conversationId: conversationId ?? undefined, refs: [id] }));
  });
}
