import { turnEntries } from "@/engine/logs/turn-entries";
import type { Digester } from "@/lib/digest/digester";

export const digestSteps: Digester = ({ settings, turns, log }) => {
  if (!settings.logging) return;
  for (const turn of turns) for (const draft of turnEntries(turn)) log(turn, draft);
};
