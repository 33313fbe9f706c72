import { BEAT_MS, leftAfter } from "@/engine/beat";
import { HOUR_MS } from "@/engine/calendar";
import { clamp01, rounded } from "@/engine/numbers";
import { hashText } from "@/engine/random";
import { heptagramAt, NODES, PHASES } from "./exchange";

const HOUR = HOUR_MS / BEAT_MS;
/** In beats: the way back to rest halves in six hours. */
export const RELAXATION = 6 * HOUR;
/** A phase is three hours of the day, in UTC. */
const BEATS_IN_A_PHASE = (24 * HOUR) / PHASES;
const BEATS_KEPT = 48;

export interface Dimension {
  name: string;
  threshold: number;
  /** What moves it, in plain words. */
  fedBy: string;
}

/** Ψ or Ω. Its key is also the setting that turns it on. */
export interface CoreSpec {
  key: "psi" | "omega";
  symbol: string;
  /** The energy to which every dimension relaxes. */
  rest: number;
  dimensions: readonly Dimension[];
}

/** The small part of a core, which changes with each turn. Its tensor is brought up to it once a beat. */
export interface Core {
  beat: number;
  energies: number[];
  /** The energies at the end of the latest beats in which something happened, oldest first. */
  history: number[][];
  /** The beat at which the tensor was last stored. */
  tensorBeat: number;
  /** Energy that the stored tensor has not had yet, by the heptagram where it lands. */
  marks: Record<number, number>;
}

export interface Stimulus {
  dimension: number;
  amount: number;
  /** Such as a tool's name. It decides the node. */
  source: string;
}

export const restingCore = ({ dimensions, rest }: CoreSpec, beat: number): Core => ({
  beat,
  energies: dimensions.map(() => rest),
  history: [],
  tensorBeat: beat,
  marks: {},
});

/** The core as it stands at `beat`, with nothing happening until then. Time never runs backwards for it. */
export function coreAt(spec: CoreSpec, core: Core | undefined, beat: number): Core {
  if (!core) return restingCore(spec, beat);
  if (beat <= core.beat) return core;
  const left = leftAfter(beat - core.beat, RELAXATION);
  return {
    ...core,
    beat,
    energies: core.energies.map((energy) => spec.rest + (energy - spec.rest) * left),
    history: [...core.history, core.energies.map(rounded)].slice(-BEATS_KEPT),
    marks: Object.fromEntries(Object.entries(core.marks).map(([at, amount]) => [at, amount * left])),
  };
}

export function stimulate(core: Core, stimuli: readonly Stimulus[]): Core {
  const [energies, marks] = [[...core.energies], { ...core.marks }];
  const phase = Math.floor(core.beat / BEATS_IN_A_PHASE) % PHASES;
  for (const { dimension, amount, source } of stimuli) {
    const before = energies[dimension] ?? 0;
    const after = clamp01(before + amount);
    const at = heptagramAt(energies.length, hashText(source) % NODES, dimension, phase);
    energies[dimension] = after;
    marks[at] = (marks[at] ?? 0) + after - before;
  }
  return { ...core, energies, marks };
}

/** By the figure that people are shown, so that 0.4 is never said to be under 0.4. */
export const reaches = (energy: number, { threshold }: Dimension) => rounded(energy) >= threshold;
