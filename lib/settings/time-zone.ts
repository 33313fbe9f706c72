import type { Scope } from "@/db/scope";
import { isSettingChosen } from "@/db/stores/settings";
import { readStanding } from "@/db/stores/standing";

export const readTimeZone = async (scope: Scope) => (await readStanding(scope)).settings.timeZone;

export const hasTimeZone = (scope: Scope) => isSettingChosen(scope, "timeZone");
