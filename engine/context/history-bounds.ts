import type { Entry } from "@/engine/turn/entry";

const MB = 1024 * 1024;

/** The most that one turn reads back. Summaries begin far earlier, so that one huge answer does not pass it. */
export const HISTORY_BOUNDS = { entries: 1000, bytes: 16 * MB };
const SUMMARISED = { from: 3 * MB, downTo: MB };

/** `size` is in bytes, for one that was read from the store. */
export type SizedEntry = Entry & { size?: number };

/**
 * How many of the oldest exchanges to summarise before they pass out of reach. Pruned output and sub-agents' work
 * are stored but not sent, so a history can near the bound while its prompt still fits.
 */
export function countNearBound(entries: readonly SizedEntry[]): number {
  let bytes = entries.reduce((sum, { size = 0 }) => sum + size, 0);
  if (bytes < SUMMARISED.from) return 0;
  let count = -1;
  for (const { role, size = 0 } of entries) {
    if (role === "user") count += 1;
    if (role === "user" && bytes <= SUMMARISED.downTo) break;
    bytes -= size;
  }
  return Math.max(count, 0);
}
