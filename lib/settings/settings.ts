import { patchSettings, readSettings } from "@/db/stores/settings";
import { describeSettings, type Settings, type SettingView } from "@/engine/settings/registry";
import type { UserRuntime } from "@/lib/runtime/caller";

export async function listSettings(user: UserRuntime): Promise<SettingView[]> {
  return describeSettings(await readSettings(user));
}

export async function updateSettings(user: UserRuntime, patch: Partial<Settings>): Promise<SettingView[]> {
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
