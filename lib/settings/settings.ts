import { patchSettings, readSettings } from "@/db/stores/settings";
import { AppError } from "@/engine/errors";
import { describeSettings, SETTINGS, type Settings, type SettingView } from "@/engine/settings/registry";
import type { Caller, UserRuntime } from "@/lib/runtime/caller";

export async function listSettings(user: UserRuntime): Promise<SettingView[]> {
  return describeSettings(await readSettings(user));
}

export async function updateSettings(user: Caller, patch: Partial<Settings>): Promise<SettingView[]> {
  // A member may be spending on the owner's keys.
  const ceiling = SETTINGS.monthlyUsd.default;
  if (user.user.role !== "owner" && (patch.monthlyUsd ?? 0) > ceiling) {
    throw new AppError("forbidden", `A member's monthly limit can be at most $${ceiling}.`);
  }
  await user.change((change) => {
    patchSettings(change, patch);
    change.audit({
      type: "decision",
      action: "settings.changed",
      actor: "user",
      facts: { changed: Object.keys(patch) },
      content: patch,
    });
  });
  return listSettings(user);
}
