import type { Entry } from "@/engine/turn/entry";

/** The most that one turn reads back. The size is about what the largest windows hold. */
export const HISTORY_BOUNDS = { entries: 1000, bytes: 4 * 1024 * 1024 };

/** `size` is in bytes, for one that was read from the store. */
export type SizedEntry = Entry & { size?: number };

/**
 * How many of the oldest exchanges to summarise before they pass out of reach. Pruned output and sub-agents' work
 * are stored but not sent, so a history can near the bound while its prompt still fits.
 */
export function countNearBound(entries: readonly SizedEntry[]): number {
  let bytes = entries.reduce((sum, { size = 0 }) => sum + size, 0);
  if (bytes < HISTORY_BOUNDS.bytes * 0.75) return 0;
  let count = -1;
  for (const { role, size = 0 } of entries) {
    if (role === "user") count += 1;
    if (role === "user" && bytes <= HISTORY_BOUNDS.bytes / 4) break;
    bytes -= size;
  }
  return Math.max(count, 0);
}
