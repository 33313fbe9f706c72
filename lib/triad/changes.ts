import type { Change } from "@/db/scope";
import { readEngineState } from "@/db/stores/engine-state";
import type { AuditDraft } from "@/engine/audit/chain";
import { beatOf } from "@/engine/beat";
import { AppError } from "@/engine/errors";
import type { LogDraft } from "@/engine/logs/log-entry";
import { SETTINGS, type Settings } from "@/engine/settings/registry";
import { type CoreSpec, coreAt, type Stimulus, stimulate } from "@/engine/tensor/core";
import { writeLogs } from "@/lib/logs/write-logs";
import { saveCore } from "./save-core";

/** Who makes a change: the user, or the agent in one of their conversations. */
export type Author = { by: "user"; conversationId?: undefined } | { by: "agent"; conversationId: string };

export const THE_USER: Author = { by: "user" };

export function requireOn(settings: Settings, part: CoreSpec["key"] | "subcore"): void {
  if (settings[part]) return;
  throw new AppError(
    "not_configured",
    `“${SETTINGS[part].label}” is off. Turn it on under Console → System.`,
  );
}

type Entry = Pick<AuditDraft, "action" | "refs" | "facts" | "content"> &
  Pick<LogDraft, "subsystem" | "summary">;

/** Puts a change on the chain and in the log. Private words go in `content`, which the log never gets. */
export function record(change: Change, settings: Settings, author: Author, entry: Entry): void {
  const { subsystem, summary, ...draft } = entry;
  const { by, conversationId } = author;
  const facts = { ...draft.facts, by };
  change.audit({ ...draft, type: "decision", actor: by, conversationId, facts });
  writeLogs(change, settings, [{ subsystem, summary, event: draft.action, data: facts, conversationId }]);
}

export async function feedNow(change: Change, spec: CoreSpec, stimuli: readonly Stimulus[]) {
  const stored = (await readEngineState(change, [spec.key]))[spec.key];
  const before = coreAt(spec, stored, beatOf(Date.now()));
  const after = stimulate(before, stimuli);
  await saveCore(change, spec, after);
  return { before: before.energies, after: after.energies };
}
