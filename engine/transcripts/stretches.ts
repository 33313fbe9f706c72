import { addTally, emptyTally, type Tally } from "./tally";

/** Turns that were said close together. The times are in milliseconds since 1970. */
export interface Stretch {
  from: number;
  to: number;
  tally: Tally;
}

export function addStretch(into: Stretch, { from, to, tally }: Stretch): void {
  into.from = Math.min(into.from, from);
  into.to = Math.max(into.to, to);
  addTally(into.tally, tally);
}

/** In order of time, and merged into at most `most` with about as many turns in each. */
export function mergeStretches(stretches: readonly Stretch[], most: number): Stretch[] {
  const total = stretches.reduce((sum, { tally }) => sum + tally.turns, 0);
  const merged = new Map<number, Stretch>();
  let before = 0;
  for (const stretch of stretches.toSorted((a, b) => a.from - b.from)) {
    const place = Math.floor((before * most) / total);
    const into = merged.get(place) ?? { ...stretch, tally: emptyTally() };
    addStretch(into, stretch);
    merged.set(place, into);
    before += stretch.tally.turns;
  }
  return [...merged.values()];
}
