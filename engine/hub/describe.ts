import type { HubCall } from "./views";

const DEEDS: Record<HubCall["role"], string> = {
  player: "answer",
  council: "verdict",
  synthesizer: "synthesis",
  dm: "narration",
  reaction: "reaction",
};

/** Such as "Grok (slot b): answer, round 2". */
export function describeCall({ seats }: { seats: readonly { name: string }[] }, call: HubCall): string {
  const round = call.roundNum > 0 && call.role !== "council" ? `, round ${call.roundNum + 1}` : "";
  return `${seats[call.slotIdx]?.name} (slot ${call.model}): ${DEEDS[call.role]}${round}`;
}
