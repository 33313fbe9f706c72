import { rounded } from "@/engine/numbers";
import { hashText } from "@/engine/random";
import { isLive, isStanding, type Seed, summaryOf } from "./seed";
import { topicsOf } from "./topics";
import { cosine, valuesOf } from "./values";

/** Enough of a live seed for a turn to know whether to fetch it. */
export interface Cue {
  index: number;
  /** Its topics, hashed. Absent if it is told whatever the request is about. */
  topics?: number[];
  /** Its least cosine with another live seed, or 1 if there is none. */
  coherence: number;
}

const hashedTopics = (text: string) => [...topicsOf(text)].map((topic) => hashText(topic) & 0xffff);

export function cuesOf(seeds: readonly Seed[]): Cue[] {
  const live = seeds.filter(isLive).map((seed) => ({ seed, values: valuesOf(seed) }));
  return live.map(({ seed, values }) => {
    // One that was tampered with must not take another out with it.
    const others = live.filter((other) => other.seed !== seed && !other.seed.tampered);
    return {
      index: seed.index,
      topics: isStanding(seed) ? undefined : hashedTopics(`${seed.label}\n${summaryOf(seed.lines)}`),
      coherence: rounded(Math.min(1, ...others.map((other) => cosine(values, other.values)))),
    };
  });
}

/** The seeds that may bear on a request. No other can. */
export function cuedBy(cues: readonly Cue[], request: string): number[] {
  if (cues.length === 0) return [];
  const asked = new Set(hashedTopics(request));
  return cues
    .filter(({ topics }) => !topics || topics.some((topic) => asked.has(topic)))
    .map(({ index }) => index);
}
