export const STAGE_ROLES = {
  draft: { name: "Draft", does: "Answers by itself, for a later stage to read." },
  critique: { name: "Critique", does: "Looks for mistakes in what came before." },
  plan: { name: "Plan", does: "Writes web searches, which a0p runs." },
  read: { name: "Read", does: "Picks search results, which a0p fetches." },
  answer: { name: "Answer", does: "Writes what you read, and may use tools." },
  report: { name: "Report", does: "Answers from the pages that were read, with checked citations." },
} as const;

export const STAGE_INPUTS = {
  message: "Only your message",
  conversation: "The conversation",
  previous: "The conversation and the step before",
  all: "The conversation and every earlier step",
} as const;

export type StageRole = keyof typeof STAGE_ROLES;
export type StageInput = keyof typeof STAGE_INPUTS;

/** As a draft's slot: every ready slot that no other draft of its order names. */
export const EVERY_SLOT = "*";

export interface Stage {
  /** Stages of one order run together. */
  order: number;
  /** Null is the model that chat would use. */
  slot: string | null;
  role: StageRole;
  input: StageInput;
  /** Null is the user's setting. */
  timeoutSeconds: number | null;
  /** A draft's say in the merge, against the other drafts'. At 0 it is not asked. */
  weight: number;
  instructions: string;
}

export interface Preset {
  id: string;
  name: string;
  description: string;
  /** By order. The last is the turn's ordinary loop, with tools. */
  stages: Stage[];
}

export interface PresetView extends Preset {
  builtIn: boolean;
  /** A built-in one that the user has changed, and can reset. */
  edited: boolean;
  isDefault: boolean;
  /** The slots that it names and that cannot take a turn. */
  notReady: string[];
}

export const PRESET_LIMITS = {
  perUser: 30,
  stages: 10,
  /** Calls at once, however many slots `EVERY_SLOT` stands for. */
  drafts: 8,
  nameChars: 40,
  descriptionChars: 200,
  instructionChars: 1000,
  weight: 100,
  seconds: { min: 1, max: 300 },
};

export const isLast = ({ role }: Pick<Stage, "role">) => role === "answer" || role === "report";

export const newStage = (
  order: number,
  role: StageRole,
  slot: string | null,
  input: StageInput = "conversation",
): Stage => ({ order, slot, role, input, timeoutSeconds: null, weight: 1, instructions: "" });

/** Each weight's part of the whole, in percent. */
export function sharesOf(weighted: readonly { weight: number }[]): number[] {
  const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
  return weighted.map(({ weight }) => (total > 0 ? Math.round((weight / total) * 100) : 0));
}
