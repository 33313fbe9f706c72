import { requestOf } from "@/engine/guidance/at-hand";
import type { GuidancePart } from "@/engine/guidance/guidance";
import { routesOf } from "@/engine/tensor/routes";
import type { TurnView } from "@/engine/turn/draft-round";
import { injectSeeds } from "./inject";

export function bringSeeds<Context>(turn: TurnView<Context>, { choices }: GuidancePart, tokens: number) {
  const { conversationId, settings, engineState } = turn;
  return injectSeeds(turn.lookup?.found?.seeds, {
    ...{ conversationId, settings, tokens },
    request: requestOf(turn.history),
    routes: routesOf(choices),
    cues: engineState.seedCues?.cues ?? [],
    failedChannels: engineState.failedChannels ?? [],
  });
}
