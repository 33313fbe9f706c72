import type { Change } from "@/db/scope";
import { insertLogEntries } from "@/db/stores/logs";
import type { LogDraft } from "@/engine/logs/log-entry";
import { streamSetting } from "@/engine/settings/logs";
import type { Settings } from "@/engine/settings/registry";

/** Appends to whichever streams are on. The drafts must hold no secret. */
export function writeLogs(change: Change, settings: Settings, drafts: readonly LogDraft[]): void {
  if (!settings.logging) return;
  const entries = drafts.map(({ stream, at = Date.now(), data = {}, ...draft }) => ({
    ...draft,
    data,
    at: new Date(at),
    stream: stream && settings[streamSetting(stream)] ? stream : null,
    inMaster: settings.masterLog,
  }));
  insertLogEntries(
    change,
    entries.filter(({ stream, inMaster }) => stream || inMaster),
  );
}
