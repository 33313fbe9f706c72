import type { Section } from "@/engine/context/prompt-sizes";
import { PROPOSE_TRAIT } from "./trait";

const PREFERENCE =
  /\bI (?:\w+ )?(?:prefer|(?:like|love|hate|don['’]t like) (?:it )?when you)\b|\byour (?:answers|replies|responses) are (?:\w+ ){0,2}too\b/i;
const READ_CHARS = 2000;

const NUDGE =
  "[a0p: if the next message tells how the user wants you to answer in general, you may offer that as a lasting " +
  `trait: find_tools gives you ${PROPOSE_TRAIT}.]`;

/** The tool is not among those always declared, so a model would not think of it. */
export const traitNudge = (request: string): Section[] =>
  PREFERENCE.test(request.slice(0, READ_CHARS)) ? [{ part: "traits", text: NUDGE }] : [];
