import type { Arm } from "@/engine/bandit/arm";

/** What the engine keeps for each user, by key. A key is absent until it is first written. */
export interface EngineState {
  bandit: Arm[];
}

/** These are read before every answer, so they must stay small. */
export const READ_BY_TURNS = ["bandit"] as const;

export type TurnsEngineState = Partial<Pick<EngineState, (typeof READ_BY_TURNS)[number]>>;
