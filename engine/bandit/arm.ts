import { clamp01 } from "@/engine/numbers";

export const DOMAINS = ["model", "tool", "ptca_route", "pcna_route"] as const;

export type Domain = (typeof DOMAINS)[number];

export interface ArmId {
  domain: Domain;
  name: string;
}

export interface Arm extends ArmId {
  pulls: number;
  /** The moving average of its rewards, which lie in [0, 1]. */
  ema: number;
}

/** An arm begins as neither good nor bad. From 0, the average would mostly count how often it was pulled. */
export const NEUTRAL = 0.5;

const isArm = (id: ArmId) => (arm: ArmId) => arm.domain === id.domain && arm.name === id.name;

export function armOf(arms: readonly Arm[], id: ArmId): Arm {
  return arms.find(isArm(id)) ?? { domain: id.domain, name: id.name, pulls: 0, ema: NEUTRAL };
}

/** A reward as it was given, with what it takes to correct it later. */
export interface Pull extends ArmId {
  /** The arm's count of pulls, this one included. */
  nth: number;
  reward: number;
}

const withArm = (arms: readonly Arm[], arm: Arm) => [...arms.filter((each) => !isArm(arm)(each)), arm];

export function pull(arms: readonly Arm[], id: ArmId, reward: number, decay: number) {
  const arm = armOf(arms, id);
  const pulled = { ...arm, pulls: arm.pulls + 1, ema: decay * arm.ema + (1 - decay) * reward };
  const given: Pull = { domain: id.domain, name: id.name, nth: pulled.pulls, reward };
  return { arms: withArm(arms, pulled), given };
}

/** Leaves the average as if `reward` had been given in the first place, so tapping a thumb twice counts once. */
export function revise(arms: readonly Arm[], given: Pull, reward: number, decay: number): Arm[] {
  const arm = armOf(arms, given);
  const weight = (1 - decay) * decay ** (arm.pulls - given.nth);
  const ema = clamp01(arm.ema + weight * (reward - given.reward));
  return withArm(arms, { ...arm, ema });
}
