import type { Settings } from "@/engine/settings/registry";
import { type Arm, armOf, NEUTRAL } from "./arm";

/** Above 0, since a tool that is never offered could never redeem itself. */
const LEAST = 0.1;

/**
 * What a tool's relevance is multiplied by in a search: from 0.1 for one that always fails to 2, and 0 for one
 * that is switched off. It has no bonus for curiosity, since how often a tool is used shows only what was needed.
 */
export function toolWeight(settings: Settings, arms: readonly Arm[], name: string): number {
  if (!settings.bandit) return 1;
  return settings.toolArmsOff.includes(name)
    ? 0
    : Math.max(armOf(arms, { domain: "tool", name }).ema / NEUTRAL, LEAST);
}
