import { wakeHeartbeat } from "@/db/stores/heartbeat";
import { patchSettings } from "@/db/stores/settings";
import { readStanding } from "@/db/stores/standing";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import { describeSettings, type Settings, type SettingView } from "@/engine/settings/registry";
import { catchUp } from "@/lib/digest/digest";
import { writeLogs } from "@/lib/logs/write-logs";
import type { Caller } from "@/lib/runtime/caller";
import { retimeSchedules } from "@/lib/schedules/timing";
import { readNameOptions } from "./name-options";
import { hasTimeZone } from "./time-zone";

/** A member may be spending on the owner's keys, and so cannot go above the owner's terms. */
async function allSettings(caller: Caller): Promise<SettingView[]> {
  const [{ settings, terms }, options] = await Promise.all([readStanding(caller), readNameOptions(caller)]);
  return describeSettings(settings, options).map((view) =>
    terms && view.kind === "number" && (view.name === "monthlyUsd" || view.name === "unpricedTokens")
      ? { ...view, max: terms[view.name] }
      : view,
  );
}

export async function listSettings(caller: Caller): Promise<SettingView[]> {
  return (await allSettings(caller)).filter(({ ownerOnly }) => !ownerOnly || caller.user.role === "owner");
}

function checkChange({ user }: Caller, view: SettingView, value: unknown): void {
  if (user.role !== "owner" && view.ownerOnly)
    throw new AppError("forbidden", `Only the owner can set "${view.label}".`);
  if (user.role !== "owner" && view.kind === "number" && Number(value) > view.max) {
    const most = view.unit === "USD" ? `$${view.max}` : `${view.max.toLocaleString("en")} ${view.unit}`;
    throw new AppError("forbidden", `A member's ${view.label.toLowerCase()} can be at most ${most}.`);
  }
  if (view.kind !== "slot" && view.kind !== "list") return;
  // One that is set already may stay, though its slot has since gone.
  const known = [...Object.keys(view.options), view.value, null].flat();
  const unknown = [value].flat().find((name) => !known.some((each) => each === name));
  if (unknown !== undefined)
    throw new AppError(
      "invalid",
      `${view.name}: "${unknown}" is not one of ${Object.keys(view.options).join(", ") || "your ready slots"}.`,
    );
}

/** What the schema cannot know: this user's role, slots and tools. */
export async function checkSettings(caller: Caller, patch: Partial<Settings>): Promise<void> {
  for (const view of await allSettings(caller))
    if (patch[view.name] !== undefined) checkChange(caller, view, patch[view.name]);
}

export async function updateSettings(caller: Caller, patch: Partial<Settings>): Promise<SettingView[]> {
  await checkSettings(caller, patch);
  // What happened under the old settings is learnt and logged under them.
  await catchUp(caller);
  await caller.change(async (change) => {
    const changed = Object.keys(patch);
    patchSettings(change, patch);
    if (patch.timeZone)
      await retimeSchedules(change, { now: caller.runtime.clock.now(), zone: patch.timeZone });
    wakeHeartbeat(change);
    const summary = `Changed ${changed.join(", ") || "nothing"}`;
    writeLogs(change, (await readStanding(change)).settings, [
      { subsystem: "settings", event: "changed", summary, data: { changed } },
    ]);
    change.audit(decision("settings.changed", { facts: { changed }, content: patch }));
  });
  return listSettings(caller);
}

/** Takes the browser's zone, unless the user has one. */
export async function adoptTimeZone(caller: Caller, timeZone: string): Promise<void> {
  if (!(await hasTimeZone(caller))) await updateSettings(caller, { timeZone });
}
