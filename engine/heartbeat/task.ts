export const TASK_TYPES = {
  transcript_search: {
    name: "Conversations that went wrong",
    about: "Measures your ten latest conversations. It stays on this machine, and calls no model.",
    weight: 1,
    intervalSeconds: 600,
    suggestions: [],
  },
  github_search: {
    name: "GitHub",
    about: "Searches GitHub for repositories that were worked on in the last 30 days.",
    weight: 1.5,
    intervalSeconds: 900,
    suggestions: ["autonomous agent framework", "ethical AI alignment", "cooperative AI multi-agent"],
  },
  ai_social_search: {
    name: "AI directories",
    about: "Searches Hugging Face's models and spaces, and the web for directories and leaderboards.",
    weight: 1,
    intervalSeconds: 1200,
    suggestions: ["Agent Protocol", "autonomous agents", "SWE-bench", "WebArena"],
  },
  x_monitor: {
    name: "X",
    about: "Searches recent posts on X, which charges half a cent for each post that is read.",
    weight: 0.8,
    intervalSeconds: 1800,
    suggestions: ["autonomous AI", "ethical AI"],
  },
  custom: {
    name: "Web research",
    about: "Searches the web.",
    weight: 1,
    intervalSeconds: 21_600,
    suggestions: [],
  },
} as const;

export type TaskType = keyof typeof TASK_TYPES;
export type ResearchType = Exclude<TaskType, "transcript_search">;

export const TASK_LIMITS = {
  custom: 20,
  topics: 10,
  topicChars: 100,
  nameChars: 60,
  briefChars: 500,
  weight: { min: 0, max: 5 },
  intervalSeconds: { min: 60, max: 30 * 86_400 },
  /** So many failures in a row turn a task off. */
  failures: 5,
  /** With so many drafts unopened, nobody is reading them, and research waits. */
  unopenedDrafts: 50,
} as const;

export interface HeartbeatTask {
  /** A built-in task's is its type. */
  id: string;
  type: TaskType;
  name: string;
  /** Each run searches for the next one. */
  topics: string[];
  /** What the user cares about, for the model that sifts the findings. */
  brief: string;
  enabled: boolean;
  weight: number;
  intervalSeconds: number;
  runCount: number;
  /** Milliseconds since 1970. */
  lastRunAt: number | null;
  lastResult: string | null;
  /** In a row. */
  failures: number;
  /** When each topic was last searched for, so that a paid source is asked only for what is newer. */
  searchedAt: Record<string, number>;
}

export const leavesTheMachine = (type: TaskType): type is ResearchType => type !== "transcript_search";

export function blankTask(type: TaskType, id: string = type): HeartbeatTask {
  const { name, weight, intervalSeconds } = TASK_TYPES[type];
  const history = { runCount: 0, lastRunAt: null, lastResult: null, failures: 0, searchedAt: {} };
  return {
    id,
    type,
    name,
    topics: [],
    brief: "",
    enabled: !leavesTheMachine(type),
    weight,
    intervalSeconds,
    ...history,
  };
}

const BUILT_IN = (Object.keys(TASK_TYPES) as TaskType[]).filter((type) => type !== "custom");

/** A built-in task is stored only once it has been changed, or has run. */
export const withBuiltIn = (stored: readonly HeartbeatTask[]): HeartbeatTask[] => [
  ...BUILT_IN.map((type) => stored.find(({ id }) => id === type) ?? blankTask(type)),
  ...stored.filter(({ type }) => type === "custom"),
];
