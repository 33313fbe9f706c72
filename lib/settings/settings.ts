import { patchSettings } from "@/db/stores/settings";
import { readStanding } from "@/db/stores/standing";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import { describeSettings, SETTINGS, type Settings, type SettingView } from "@/engine/settings/registry";
import type { Caller } from "@/lib/runtime/caller";

/** A member may be spending on the owner's keys. */
const MEMBER_MONTHLY_USD = SETTINGS.monthlyUsd.default;

export async function listSettings(caller: Caller): Promise<SettingView[]> {
  const views = describeSettings((await readStanding(caller)).settings);
  if (caller.user.role === "owner") return views;
  return views.map((view) => (view.name === "monthlyUsd" ? { ...view, max: MEMBER_MONTHLY_USD } : view));
}

export async function updateSettings(caller: Caller, patch: Partial<Settings>): Promise<SettingView[]> {
  if (caller.user.role !== "owner" && (patch.monthlyUsd ?? 0) > MEMBER_MONTHLY_USD) {
    throw new AppError("forbidden", `A member's monthly limit can be at most $${MEMBER_MONTHLY_USD}.`);
  }
  await caller.change((change) => {
    patchSettings(change, patch);
    change.audit(decision("settings.changed", { facts: { changed: Object.keys(patch) }, content: patch }));
  });
  return listSettings(caller);
}
