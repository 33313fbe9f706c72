import type { Settings } from "@/engine/settings/registry";

/** What the owner has set for one member. What it leaves out follows the rule for all members. */
export interface Terms {
  monthlyUsd?: number;
}

/** A member's own settings, held to the owner's terms. */
export function underTerms(settings: Settings, { monthlyUsd }: Terms): Settings {
  return monthlyUsd === undefined
    ? settings
    : { ...settings, monthlyUsd: Math.min(settings.monthlyUsd, monthlyUsd) };
}
