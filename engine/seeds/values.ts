import { hashText } from "@/engine/random";
import { topicsOfLine } from "./line-topics";
import { type Line, SEED_VALUES, type Seed } from "./seed";

/** A longer summary is scaled down to this, so that length alone cannot fail the energy check. */
const LONGEST = 12;

type Vector = ArrayLike<number>;

function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

export const lengthOf = (vector: Vector) => Math.sqrt(dot(vector, vector));

export const cosine = (a: Vector, b: Vector) => dot(a, b) / (lengthOf(a) * lengthOf(b) || 1);

/** Each topic sets one value to ±1. A negation turns the sign, so seeds that contradict each other point apart. */
export function hashedValues(lines: readonly Line[]): Float64Array {
  const values = new Float64Array(SEED_VALUES);
  for (const { topics, negated } of lines.map(topicsOfLine)) {
    for (const topic of topics) {
      const hash = hashText(topic);
      values[hash % SEED_VALUES] = (hash >>> 31 ? -1 : 1) * (negated.has(topic) ? -1 : 1);
    }
  }
  const length = lengthOf(values);
  return length > LONGEST ? values.map((value) => (value * LONGEST) / length) : values;
}

export const valuesOf = (seed: Seed): Vector => seed.values ?? hashedValues(seed.lines);
