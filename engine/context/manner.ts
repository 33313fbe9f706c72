import { omegaModeOf } from "@/engine/omega/omega";
import { psiModeOf } from "@/engine/psi/psi";
import type { Settings } from "@/engine/settings/registry";

const TRANSPARENT =
  "State your sources and your doubts. End an answer that makes claims by saying what each rests on (a file, " +
  "a page, a command's output, or only your own knowledge), and what you did not verify or are unsure of.";

const RESEARCH =
  "Research before you answer. Where a question turns on facts, look them up with your tools, and compare " +
  "more than one source where you can, rather than answer from memory.";

/** What the modes of Ψ and Ω add to the system prompt. Empty in the usual ones. */
export function mannerOf(settings: Settings): string {
  return [
    ...(psiModeOf(settings) === "transparent" ? [TRANSPARENT] : []),
    ...(omegaModeOf(settings) === "research" ? [RESEARCH] : []),
  ].join("\n\n");
}
