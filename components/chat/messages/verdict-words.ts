import type { Decision } from "@/engine/edcm/operators";

export const VERDICT_WORDS: Record<Decision, string> = {
  merge: "The drafts read alike",
  softfork: "The drafts may differ",
  fork: "The drafts read very differently",
};
