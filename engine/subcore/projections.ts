import { mean, rounded } from "@/engine/numbers";
import { ANOMALY, BURST_DEPTH, difference, UNIT } from "./depths";
import type { SubCore } from "./subcore";

const allRounded = (values: readonly number[]) => values.map(rounded);

/** A silent seed is like no other. */
function cosine(a: readonly number[], b: readonly number[]): number {
  const lengths = Math.hypot(...a) * Math.hypot(...b);
  return lengths > 0 ? a.reduce((sum, value, depth) => sum + value * (b[depth] ?? 0), 0) / lengths : 0;
}

/** Serial: what changed in this beat? */
export function auditory({ seeds }: SubCore) {
  const deltas = seeds.map(({ state, previousState }) => difference(state, previousState));
  const magnitudes = deltas.map((delta) => Math.hypot(...delta));
  return {
    deltas: deltas.map(allRounded),
    magnitudes: allRounded(magnitudes),
    anomalies: magnitudes.flatMap((magnitude, index) => (rounded(magnitude) > ANOMALY ? index : [])),
    coherence: rounded(mean(magnitudes.map((magnitude) => 1 / (1 + magnitude)))),
  };
}

/** Parallel: what shape has it? An activation of 1 is a seed at its limit. */
export function visual({ seeds }: SubCore) {
  const states = seeds.map(({ state }) => state);
  const topology = states.flatMap((state, at) => states.slice(at + 1).map((other) => cosine(state, other)));
  return {
    pattern: allRounded(states.flat()),
    topology: allRounded(topology),
    activations: states.map((state) => rounded((state[BURST_DEPTH] ?? 0) / UNIT)),
    coherence: rounded(mean(topology)),
  };
}

/** Raw: what state is it in? Staleness is in beats, and counts from the first beat of all for an unwritten seed. */
export function memory({ seeds, beat }: SubCore) {
  return {
    states: seeds.map(({ state }) => allRounded(state)),
    previousStates: seeds.map(({ previousState }) => allRounded(previousState)),
    signatures: seeds.map(({ structuralSignature }) => allRounded(structuralSignature)),
    staleness: seeds.map(({ lastWriteHeartbeat }) => beat - (lastWriteHeartbeat ?? 0)),
  };
}
