import { omegaModeOf } from "@/engine/omega/omega";
import { ASKING_RISK } from "@/engine/subcore/risk";
import type { AnswerPart } from "@/engine/turn/entry";
import type { Proposal, Situation } from "./sentinels";

const AFTER_A_BREAK =
  "There has been a sudden burst of spending, errors or refusals, so background work asks first.";
const WHILE_PASSIVE = "The agent is in passive mode, so background work asks first.";

const wasAllowedFor = (reason: string) => (part: AnswerPart | undefined) =>
  part?.type === "tool" && part.approval?.approved && part.approval.reason.includes(reason);

/**
 * Why background work has to ask. A sub-agent asks before it starts. One that was at work already asks at
 * its next call, and only once.
 */
export function holdsOnBackground(
  { background, within, earlier }: Proposal,
  { settings, engine }: Situation,
): string[] {
  if (!background && !within) return [];
  const reasons = [
    ...(settings.subcore && (engine?.risk ?? 0) >= ASKING_RISK ? [AFTER_A_BREAK] : []),
    ...(omegaModeOf(settings) === "passive" ? [WHILE_PASSIVE] : []),
  ];
  return background ? reasons : reasons.filter((reason) => ![within, ...earlier].some(wasAllowedFor(reason)));
}
