import { leftAfter } from "@/engine/beat";

/** A seed's seven values are one signal over seven spans. These are their half-lives in beats: 30 s to 32 min. */
export const HALF_LIVES = [1, 2, 4, 8, 16, 32, 64] as const;
export const DEPTH = HALF_LIVES.length;
/** The span over which a burst is judged. */
export const BURST_DEPTH = 2;

/** A seed whose delta is longer than this is anomalous. */
export const ANOMALY = 2;
/** What a whole limit adds to each value, so that more than a limit within one beat is an anomaly. */
export const UNIT = ANOMALY / Math.sqrt(DEPTH);
/** Low enough that fading from it is never an anomaly. */
export const MOST_STATE = 3;

const FADED = 1e-6;

export function aged(state: readonly number[], beats: number): number[] {
  return HALF_LIVES.map((halfLife, depth) => {
    const value = (state[depth] ?? 0) * leftAfter(beats, halfLife);
    return value < FADED ? 0 : value;
  });
}

export const difference = (a: readonly number[], b: readonly number[]) =>
  a.map((value, depth) => value - (b[depth] ?? 0));
