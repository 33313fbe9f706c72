import type { Arm, Domain } from "./arm";

export interface ArmView extends Arm {
  /** In plain words. */
  label: string;
  enabled: boolean;
  /** Its UCB1 score; null while it has never been pulled, and so comes first. */
  score: number | null;
}

export interface BanditView {
  enabled: boolean;
  domains: { domain: Domain; arms: ArmView[] }[];
  /** Of the latest answers, oldest first. */
  rewards: number[];
}

/** Arms that took part in the same answers. */
export interface Correlation {
  toolArm: string | null;
  modelArm: string;
  ptcaArm: string | null;
  pcnaArm: string | null;
  /** The mean over those answers. */
  jointReward: number;
  answers: number;
}
