import { estimateTokens } from "./estimate-tokens";

/** What a prompt is made of, in the order in which a model reads it. The keys are stored with every round. */
export const PROMPT_PARTS = {
  fixed: "Fixed instructions",
  persona: "Persona",
  traits: "Traits",
  mode: "Modes (Ψ and Ω)",
  instructions: "Your instructions",
  place: "The place and its profiles",
  project: "Project instructions",
  client: "The program's instructions",
  pins: "Pinned rules",
  tools: "Tool descriptions",
  files: "Files",
  goals: "Goals (Ω)",
  summary: "Summary",
  earlier: "Earlier messages",
  output: "Tool output",
  seeds: "Memory seeds",
  recalled: "Recalled",
  skills: "Skills",
  message: "This message",
  stages: "The preset's task and material",
  note: "Guidance note",
  steps: "This answer so far",
} as const;

export type PromptPart = keyof typeof PROMPT_PARTS;

/** In estimated tokens. A part that is empty is left out. */
export type PromptSizes = Partial<Record<PromptPart, number>>;

/** A piece of text, and the part of the prompt that it counts toward. */
export interface Section {
  part: PromptPart;
  text: string;
}

export function addSizes(...all: PromptSizes[]): PromptSizes {
  const sum: PromptSizes = {};
  for (const sizes of all) {
    for (const [part, tokens] of Object.entries(sizes) as [PromptPart, number][])
      if (tokens > 0) sum[part] = (sum[part] ?? 0) + tokens;
  }
  return sum;
}

/** Shares out a message's tokens. What its sections do not account for, such as its frame, goes to `rest`. */
export function shareOut(tokens: number, sections: readonly Section[], rest: PromptPart): PromptSizes {
  let left = tokens;
  const shares = sections.map(({ part, text }) => {
    const share = part === rest ? 0 : Math.min(estimateTokens(text), left);
    left -= share;
    return { [part]: share };
  });
  return addSizes({ [rest]: left }, ...shares);
}
