export const HUB_LIMITS = {
  slots: 8,
  rounds: 10,
  /** Only reactions can reach it: they grow with the square of the players. */
  calls: 200,
  callMs: 60_000,
  historyMessages: 20,
  personaChars: 4_000,
  actionWords: 1_000,
  lineUps: 50,
  nameChars: 60,
} as const;

export const DEFAULT_ROUNDS = 2;
export const ACTION_WORDS = 80;
export const REACTION_WORDS = 40;

export const PATTERN_IDS = [
  "fan_out",
  "daisy_chain",
  "room_all",
  "room_synthesized",
  "council",
  "roleplay",
] as const;

export type PatternId = (typeof PATTERN_IDS)[number];

type Option = "rounds" | "useInitiative" | "allowReactions" | "actionWordLimit";

interface Pattern {
  name: string;
  description: string;
  options: readonly Option[];
  /** A further slot that leads the others, and the argument that names it. */
  host?: { argument: "synthSlot" | "dmSlot"; title: string };
}

export const PATTERNS: Record<PatternId, Pattern> = {
  fan_out: {
    name: "Fan Out",
    description: "Every model answers at once, and none sees another's answer. The fastest.",
    options: [],
  },
  daisy_chain: {
    name: "Daisy Chain",
    description: "One after another: each model improves on the answer before it.",
    options: [],
  },
  room_all: {
    name: "Room (All)",
    description: "A discussion: in each round, every model reads all that was said and answers again.",
    options: ["rounds"],
  },
  room_synthesized: {
    name: "Room (Synthesized)",
    description: "After each round a synthesizer merges the answers, and the next round starts from that.",
    options: ["rounds"],
    host: { argument: "synthSlot", title: "Synthesizer" },
  },
  council: {
    name: "Council",
    description: "Every model answers, then each reads all the answers and writes its own verdict.",
    options: [],
  },
  roleplay: {
    name: "Roleplay",
    description: "Players roll for initiative and act in turn, and a game master tells what comes of it.",
    options: ["rounds", "useInitiative", "allowReactions", "actionWordLimit"],
    host: { argument: "dmSlot", title: "Game master" },
  },
};

export const listPatterns = () =>
  PATTERN_IDS.map((id) => {
    const { name, description, options, host } = PATTERNS[id];
    return {
      id,
      name,
      description,
      requiredArgs: ["slots", "prompt", ...(host ? [host.argument] : [])],
      optionalArgs: ["slotContexts", ...options],
    };
  });
