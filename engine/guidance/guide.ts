import { chooseForTurn } from "@/engine/bandit/choose-for-turn";
import { watchBefore } from "@/engine/edcm/watch";
import type { TurnView } from "@/engine/turn/draft-round";
import type { GuidancePart } from "./guidance";

/** All that the engine does before the first token. It is pure, and has 2 ms. */
export function guide<Context>(turn: TurnView<Context>): GuidancePart {
  const { record: edcm, note } = watchBefore(turn);
  return { type: "guidance", choices: chooseForTurn(turn), edcm, note };
}
