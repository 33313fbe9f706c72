/**
 * Embedded with every query. Models differ widely in how alike they find unrelated texts, and these show it for the
 * one in use.
 */
export const UNRELATED = [
  "The committee adjourned without a quorum.",
  "Basalt columns form as lava cools.",
  "Tighten the flange bolts in a star pattern.",
];

/** Only the sign of each dimension is kept: a thirty-second of the size, and the database can compare two. */
export const sketchOf = (vector: readonly number[]) =>
  vector.map((value) => (value > 0 ? "1" : "0")).join("");

/** How far the embedding of a user's passages has come. */
export interface Sketching {
  space: string;
  /** The last passage that has its sketch, or was refused. */
  through: number;
  /** Passages up to this one are sent singly, since the model refused them together. */
  singlyThrough?: number;
  /** In milliseconds since 1970: an instance is at work until then, or a failure is being waited out. */
  notBefore: number;
  failures: number;
  problem?: string;
}

export interface Meaning {
  /** Names the model. Sketches of another cannot be compared with this one. */
  space: string;
  sketch: string;
  /** 1 for the query's own sketch, and about 0 for that of an unrelated text. */
  closeness(sketch: string): number;
}

/** Of the vectors of a query and of `UNRELATED`. */
export function meaningOf(space: string, [query = [], ...unrelated]: readonly number[][]): Meaning {
  const against = (sketch: string) =>
    query.reduce((sum, value, at) => sum + (sketch[at] === "1" ? value : -value), 0);
  const sketch = sketchOf(query);
  const floor = unrelated.reduce((sum, vector) => sum + against(sketchOf(vector)), 0) / unrelated.length;
  const range = against(sketch) - floor;
  return { space, sketch, closeness: (other) => (range > 0 ? (against(other) - floor) / range : 0) };
}

/** Less than this is chance. */
export const LEAST_CLOSENESS = 0.15;
/** From here on, a passage covers a query whatever its words. */
const CLOSE = 0.3;

interface Scored {
  score: number;
  coverage: number;
}

/** Adds a passage's two scores, each as a share of the best of its kind. */
export function blend<Hit extends Scored & { closeness: number }>(hits: readonly Hit[]): Hit[] {
  const bestScore = Math.max(Number.MIN_VALUE, ...hits.map(({ score }) => score));
  const bestCloseness = Math.max(CLOSE, ...hits.map(({ closeness }) => closeness));
  return hits
    .map((hit) => ({
      ...hit,
      score: hit.score / bestScore + hit.closeness / bestCloseness,
      coverage: hit.closeness >= CLOSE ? 1 : hit.coverage,
    }))
    .sort((a, b) => b.score - a.score);
}
