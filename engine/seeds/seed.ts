/** Each seed's first label, and what is routed to it. */
export const SEED_KINDS = [
  { label: "User preferences", purpose: "How you like to be answered" },
  { label: "Topics/interests", purpose: "What you talk about" },
  { label: "Tool patterns", purpose: "Which tools did which job" },
  { label: "Conversation patterns", purpose: "How you write and talk" },
  { label: "Domain knowledge", purpose: "What has been explained" },
  { label: "Error patterns", purpose: "What went wrong, and what mended it" },
  { label: "TIW knowledge", purpose: "The Interdependence Web" },
  { label: "External research", purpose: "What came from outside" },
  { label: "Relational context", purpose: "You, and the people around you" },
  { label: "Active goals", purpose: "What you are working toward" },
  { label: "Meta-learning", purpose: "How you learn" },
];

export const SEED_COUNT = SEED_KINDS.length;
export const PREFERENCES = 0;
/** As many as one node of the working tensor has. */
export const SEED_VALUES = 504;

/** In characters. */
export const SEED_LIMITS = { label: 60, summary: 500, pinnedSummary: 2000 };

interface LineSource {
  conversationId: string;
  messageId: string;
  answerId: string;
}

export interface Line {
  id: string;
  text: string;
  /** Milliseconds since 1970. */
  at: number;
  /** The turns that its words came from. None if the user typed or imported it. */
  sources: LineSource[];
  /** It was written after reading outside content. */
  untrusted?: boolean;
}

export interface Seed {
  index: number;
  label: string;
  /** The summary, oldest first. */
  lines: Line[];
  /** The summary as it was first written or last imported. Drift is measured from it. */
  original: Line[];
  enabled: boolean;
  pinned: boolean;
  weight: number;
  /** What projection out has left of the requests that it took part in. */
  pcnaWeights: number[];
  /** Those of an imported file, until the summary changes. Otherwise they follow from the summary. */
  values?: number[];
  /** DRIFT at the last check, if that was too far. */
  drift?: number;
  /** It was once found not to match its hash, and the user has not saved it since. */
  tampered?: boolean;
}

export const NO_WEIGHTS: number[] = new Array(SEED_COUNT).fill(0);

export const blankSeed = (index: number): Seed => ({
  index,
  label: SEED_KINDS[index]?.label ?? "",
  lines: [],
  original: [],
  enabled: true,
  pinned: false,
  weight: 1,
  pcnaWeights: NO_WEIGHTS,
});

export const summaryOf = (lines: readonly Line[]) => lines.map(({ text }) => text).join("\n");

export const roomOf = ({ pinned }: Pick<Seed, "pinned">) =>
  pinned ? SEED_LIMITS.pinnedSummary : SEED_LIMITS.summary;

/** It may be told to a model. */
export const isLive = (seed: Seed) => seed.enabled && seed.weight > 0 && seed.lines.length > 0;

/** It is told whatever the request is about. */
export const isStanding = (seed: Seed) => seed.pinned || seed.index === PREFERENCES;
