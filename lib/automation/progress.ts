import type { Change } from "@/db/scope";
import { findAutomation, updateAutomation } from "@/db/stores/automations";
import type { RunRow } from "@/db/stores/runs";
import { automationPath } from "@/engine/automation/automation";
import { counted } from "@/engine/text/counted";
import { isStillWatched } from "@/lib/jobs/transitions";
import { type Forgetter, whollyGone } from "@/lib/memory/forgetter";
import { notify } from "@/lib/notifications/notify";
import { requireAutomation } from "./automations";

export async function proposeSteps(change: Change, id: string, texts: readonly string[]): Promise<void> {
  const { name, createdAt } = await requireAutomation(change, id);
  updateAutomation(change, id, { status: "proposed", steps: texts.map((text) => ({ text })) });
  if (isStillWatched(createdAt)) return;
  const body = `Check its ${counted(texts.length, "step")}, and confirm.`;
  notify(change, { kind: "finished", title: `“${name}” is planned`, body, href: automationPath(id) });
}

/** Undefined until the user has confirmed them. */
export async function confirmedSteps(change: Change, id: string): Promise<string[] | undefined> {
  const { status, steps } = await requireAutomation(change, id);
  return status === "running" ? steps.map(({ text }) => text) : undefined;
}

export async function noteStepDone(change: Change, id: string, at: number, result: string): Promise<void> {
  const { steps } = await requireAutomation(change, id);
  updateAutomation(change, id, {
    steps: steps.map((step, place) => (place === at ? { ...step, result } : step)),
  });
}

export async function endAutomation(change: Change, { id, status, result, error }: RunRow): Promise<void> {
  const row = await findAutomation(change, id);
  if (!row) return;
  const about = { href: automationPath(id), conversationId: id };
  if (status === "done") {
    updateAutomation(change, id, { status, result: String(result) });
    return notify(change, {
      kind: "finished",
      title: `“${row.name}” is done`,
      body: String(result),
      ...about,
    });
  }
  updateAutomation(change, id, {
    status: status === "failed" ? status : "cancelled",
    resumesAs: row.status,
    error,
  });
  if (status === "failed")
    notify(change, { kind: "failed", title: `“${row.name}” failed`, body: error ?? undefined, ...about });
}

export async function resumeAutomation(change: Change, { id }: RunRow): Promise<void> {
  const { resumesAs } = await requireAutomation(change, id);
  updateAutomation(change, id, { status: resumesAs ?? "planning", resumesAs: null, error: null });
}

/** What the agent said goes with its conversation. The spec and the steps are the user's, and stay. */
export const forgetAutomations: Forgetter = async (change, gone) => {
  for (const id of whollyGone(gone)) {
    const row = await findAutomation(change, id);
    const steps = row?.steps.map(({ text, result }) => ({ text, result: result && "" }));
    if (steps) updateAutomation(change, id, { steps, result: null, error: null });
  }
};
