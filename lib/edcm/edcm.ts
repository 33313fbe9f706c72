import { listFirings, listSnapshots } from "@/db/stores/edcm";
import { readStanding } from "@/db/stores/standing";
import { buildReport, type Report } from "@/engine/edcm/report";
import { thresholdsOf } from "@/engine/settings/edcm";
import { redactJson } from "@/engine/text/redact-json";
import { requireConversation } from "@/lib/chat/require-conversation";
import { catchUp } from "@/lib/digest/digest";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { sha256 } from "@/lib/secrets/digest";
import type { EvaluationRequest } from "./schemas";

/** Reports on any conversation, under the user's own thresholds. Nothing is stored. */
export async function evaluateConversation(user: UserRuntime, request: EvaluationRequest): Promise<Report> {
  const [{ settings }, { redact }] = await Promise.all([
    readStanding(user),
    resolveSlots(user.runtime, user),
  ]);
  const { turns, goal, constraints, context } = request;
  const hygiene = { strip_secrets: true, redact_keys: true, ...context?.hygiene };
  const clean = (text: string) => (hygiene.strip_secrets ? redact(text) : text);
  return buildReport(
    {
      turns: turns.map(({ actor, text }) => ({ actor, text: clean(text) })),
      goal: clean(goal ?? ""),
      constraints: constraints?.map(clean),
      window: context?.window?.W ?? settings.edcmWindow,
      thresholds: thresholdsOf(settings),
      threadId: request.thread_id,
      hygiene,
    },
    { sha256, timestamp: () => new Date().toISOString() },
  );
}

export async function readEdcmHistory(user: UserRuntime, conversationId?: string) {
  if (conversationId !== undefined) await requireConversation(user, conversationId);
  await catchUp(user);
  const [snapshots, firings, { redact }] = await Promise.all([
    listSnapshots(user, conversationId),
    listFirings(user, conversationId),
    resolveSlots(user.runtime, user),
  ]);
  // Evidence may quote a key that was saved only afterwards.
  return { snapshots, firings: redactJson(firings, redact) };
}
