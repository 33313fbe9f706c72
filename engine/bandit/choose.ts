import type { Settings } from "@/engine/settings/registry";
import type { Arm } from "./arm";

export type Tuning = Pick<Settings, "banditExploration" | "banditEpsilon" | "banditColdStart">;

export interface Choice<Name extends string = string> {
  name: Name;
  /** `cold_start`: drawn by chance among those with few pulls. `ucb1`: it had the best score. */
  by: "cold_start" | "ucb1";
}

/** UCB1 on the moving average. An arm that was never pulled comes before all others. */
export function scoreOf({ ema, pulls }: Arm, rivals: readonly Arm[], exploration: number): number {
  if (pulls === 0) return Number.POSITIVE_INFINITY;
  const total = rivals.reduce((sum, rival) => sum + rival.pulls, 0);
  return ema + exploration * Math.sqrt(Math.log(Math.max(total, 1)) / pulls);
}

/** Of equals, the first. Undefined if there are no arms. */
export function chooseArm<Name extends string>(
  arms: readonly (Arm & { name: Name })[],
  tuning: Tuning,
  random: () => number,
): Choice<Name> | undefined {
  const cold = arms.filter(({ pulls }) => pulls < tuning.banditColdStart);
  const drawn = random() < tuning.banditEpsilon ? cold[Math.floor(random() * cold.length)] : undefined;
  if (drawn) return { name: drawn.name, by: "cold_start" };
  const scores = arms.map((arm) => scoreOf(arm, arms, tuning.banditExploration));
  const best = arms[scores.indexOf(Math.max(...scores))];
  return best && { name: best.name, by: "ucb1" };
}
