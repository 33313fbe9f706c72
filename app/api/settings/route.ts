import { settingsPatch } from "@/engine/settings/registry";
import { route } from "@/lib/http/route";
import { listSettings, updateSettings } from "@/lib/settings/settings";

export const GET = route({ summary: "List the settings, with their ranges and values" }, async (caller) => ({
  settings: await listSettings(caller),
}));

export const PATCH = route({ summary: "Change settings", body: settingsPatch }, async (caller, { body }) => ({
  settings: await updateSettings(caller, body),
}));
