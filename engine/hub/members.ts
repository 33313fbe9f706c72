import { sliceWhole } from "@/engine/text/clip";
import type { LineUp } from "./line-up";
import { HUB_LIMITS, PATTERNS } from "./patterns";

/** The slots in their order, and then the synthesizer or the game master, each with its persona. */
export function membersOf(lineUp: LineUp): { slot: string; persona: string }[] {
  const { host } = PATTERNS[lineUp.pattern];
  const slots = [...lineUp.slots, ...(host ? [lineUp[host.argument] ?? ""] : [])];
  return slots.map((slot, at) => ({ slot, persona: lineUp.slotContexts?.[at]?.trim() ?? "" }));
}

/** Without what its pattern does not use, and with every persona passed through `scrub`. */
export function tidyLineUp(lineUp: LineUp, scrub: (text: string) => string): LineUp {
  const { pattern, slots } = lineUp;
  const { options, host } = PATTERNS[pattern];
  const used = [...options, ...(host ? [host.argument] : [])].filter((name) => lineUp[name] != null);
  return {
    ...Object.fromEntries(used.map((name) => [name, lineUp[name]])),
    pattern,
    slots,
    slotContexts: membersOf(lineUp).map(({ persona }) =>
      sliceWhole(scrub(persona), 0, HUB_LIMITS.personaChars),
    ),
  };
}
