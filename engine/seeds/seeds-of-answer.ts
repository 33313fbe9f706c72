import type { Line } from "./seed";

/** What an answer was told of the seeds, and what it left in them. */
export interface SeedsOfAnswer {
  /** Largest share first. */
  told: {
    index: number;
    label: string;
    share: number;
    /** Those that the answer was told, as they read now. Some may have left the seed since. */
    lines: Line[];
    /** The same, as one text. */
    text: string;
  }[];
  /** The line that the turn left, if a seed still holds it. */
  saved?: { index: number; label: string; line: Line };
}
