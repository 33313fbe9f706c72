import { patchSettings } from "@/db/stores/settings";
import { readStanding } from "@/db/stores/standing";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import { describeSettings, SETTINGS, type Settings, type SettingView } from "@/engine/settings/registry";
import type { Caller, UserRuntime } from "@/lib/runtime/caller";

export async function listSettings(user: UserRuntime): Promise<SettingView[]> {
  return describeSettings((await readStanding(user)).settings);
}

export async function updateSettings(user: Caller, patch: Partial<Settings>): Promise<SettingView[]> {
  // A member may be spending on the owner's keys.
  const ceiling = SETTINGS.monthlyUsd.default;
  if (user.user.role !== "owner" && (patch.monthlyUsd ?? 0) > ceiling) {
    throw new AppError("forbidden", `A member's monthly limit can be at most $${ceiling}.`);
  }
  await user.change((change) => {
    patchSettings(change, patch);
    change.audit(decision("settings.changed", { facts: { changed: Object.keys(patch) }, content: patch }));
  });
  return listSettings(user);
}
