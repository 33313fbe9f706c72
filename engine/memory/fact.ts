export const FACT_LIMITS = { chars: 500, topicChars: 60, perUser: 5000 } as const;

export interface Fact {
  id: string;
  text: string;
  topic: string | null;
  /** It was saved in a conversation that had read outside content. */
  untrusted: boolean;
  /** A newer fact has taken its place, so it is neither recalled nor found. */
  superseded: boolean;
  /** Where it was saved. Null for one that the user wrote. */
  conversationId: string | null;
  answerId: string | null;
  createdAt: string;
}

export const REMEMBER = "remember";
export const CORRECT_FACT = "correct_fact";
export const FORGET_FACT = "forget_fact";
export const SEARCH_MEMORY = "search_memory";

/** The calls whose arguments hold remembered words. */
export const MEMORY_TOOLS = [REMEMBER, CORRECT_FACT, FORGET_FACT, SEARCH_MEMORY];

/** For comparing two wordings that differ only in case, spacing or the last full stop. */
export const plainly = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/^ |[ .。]+$/g, "");
