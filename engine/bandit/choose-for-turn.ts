import { seededRandom } from "@/engine/random";
import { wantsAutoSlot } from "@/engine/router/route-call";
import { PCNA_ROUTES, type PcnaRoute, PTCA_ROUTES, type PtcaRoute } from "@/engine/tensor/routes";
import type { TurnView } from "@/engine/turn/draft-round";
import { armOf, type Domain } from "./arm";
import { type Choice, chooseArm } from "./choose";

/** A domain is absent where the bandit had no say, or no arm left to choose. */
export interface Choices {
  model?: Choice;
  ptca_route?: Choice<PtcaRoute>;
  pcna_route?: Choice<PcnaRoute>;
}

export const ARMS_OFF = {
  model: "modelArmsOff",
  tool: "toolArmsOff",
  ptca_route: "ptcaArmsOff",
  pcna_route: "pcnaArmsOff",
} as const satisfies Record<Domain, string>;

export function chooseForTurn<Context>(
  turn: TurnView<Context>,
  slotsLeftOut: readonly string[] = [],
): Choices | undefined {
  const { settings, models } = turn;
  if (!settings.bandit) return undefined;
  const random = seededRandom(turn.id);
  function choose<Name extends string>(domain: Domain, names: Name[]) {
    const arms = names
      .filter((name) => !settings[ARMS_OFF[domain]].includes(name))
      .map((name) => ({ ...armOf(turn.engineState.bandit ?? [], { domain, name }), name }));
    return chooseArm(arms, settings, random);
  }
  const slots = wantsAutoSlot(turn) ? models.map(({ slot }) => slot) : [];
  const routes = settings.tensors && {
    ptca_route: choose("ptca_route", Object.keys(PTCA_ROUTES) as PtcaRoute[]),
    pcna_route: choose("pcna_route", Object.keys(PCNA_ROUTES) as PcnaRoute[]),
  };
  return {
    model: choose(
      "model",
      slots.filter((slot) => !slotsLeftOut.includes(slot)),
    ),
    ...routes,
  };
}
