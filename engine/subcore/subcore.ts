import { beatOf, leftAfter } from "@/engine/beat";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import { aged, BURST_DEPTH, DEPTH, HALF_LIVES, MOST_STATE, UNIT } from "./depths";
import { CORES, SIGNALS, signalsOf } from "./signals";

const SIGNATURE_RATE = 0.3;
/** After so many ticks a signature holds under a millionth of what it was, so earlier ones can be skipped. */
const SIGNATURE_MEMORY = 40;
/** A burst is this many times what is usual. */
const BURST = 4;
/** What is usual is a mean over about this many beats with activity, or answers. */
const MEMORY = { beats: 20, turns: 50 };
/** Until then a user has no rhythm to break. */
export const WARM_UP = { beats: 10, turns: 20 };

export interface Seed {
  state: number[];
  /** At the end of the beat before. */
  previousState: number[];
  structuralSignature: number[];
  sourceAffinity: number[];
  lastWriteHeartbeat: number | null;
  /** The recent count, in the signal's own unit, and what it usually is. No client can write these. */
  level: number;
  usual: number;
}

export interface SubCore {
  beat: number;
  seeds: Seed[];
  /** A turn has ended in this beat. */
  active: boolean;
  /** How much it has learnt from. */
  seen: { beats: number; turns: number };
  usualUsd: number;
  /** What a phone last sent. */
  phone?: { heartbeat: number; tensionField: number[] };
}

const zeros = (length: number) => new Array<number>(length).fill(0);

function restingSubCore(beat: number): SubCore {
  const seed = (): Seed => ({
    ...{ state: zeros(DEPTH), previousState: zeros(DEPTH), structuralSignature: zeros(DEPTH) },
    ...{ sourceAffinity: zeros(CORES.length), lastWriteHeartbeat: null, level: 0, usual: 0 },
  });
  return { beat, seeds: SIGNALS.map(seed), active: false, seen: { beats: 0, turns: 0 }, usualUsd: 0 };
}

export const knowsRhythm = ({ seen }: SubCore) => seen.beats >= WARM_UP.beats && seen.turns >= WARM_UP.turns;

const limitOf = ({ usual }: Seed, index: number) => Math.max(SIGNALS[index]?.floor ?? 1, BURST * usual);

/** A plain mean until there are `memory` values, and a moving one from then on. */
const learn = (mean: number, value: number, seen: number, memory: number) =>
  mean + (value - mean) / Math.min(seen + 1, memory);

function tickSeed(seed: Seed, beats: number): Seed {
  let signature = seed.structuralSignature;
  for (let beat = Math.max(beats - SIGNATURE_MEMORY, 0); beat < beats; beat++) {
    const state = aged(seed.state, beat);
    signature = signature.map((value, depth) => value + SIGNATURE_RATE * ((state[depth] ?? 0) - value));
  }
  return {
    ...seed,
    state: aged(seed.state, beats),
    previousState: aged(seed.state, beats - 1),
    structuralSignature: signature,
    level: seed.level * leftAfter(beats, HALF_LIVES[BURST_DEPTH]),
  };
}

/** The SubCore as it stands at `beat`, with nothing happening until then. */
export function subCoreAt(core: SubCore | undefined, beat: number): SubCore {
  if (!core) return restingSubCore(beat);
  if (beat <= core.beat) return core;
  const seeds = core.seeds.map((seed, index) => {
    // A burst teaches no more than its limit, or it would hide the next one.
    const level = knowsRhythm(core) ? Math.min(seed.level, limitOf(seed, index)) : seed.level;
    const usual = core.active ? learn(seed.usual, level, core.seen.beats, MEMORY.beats) : seed.usual;
    return tickSeed({ ...seed, usual }, beat - core.beat);
  });
  const seen = { ...core.seen, beats: core.seen.beats + Number(core.active) };
  return { ...core, beat, seeds, active: false, seen };
}

/** Writes an ended turn to the seeds. `bursts` names the watched ones that it left over their limit. */
export function writeTurn(before: SubCore | undefined, turn: FinishedTurn) {
  const core = subCoreAt(before, beatOf(turn.endedAt));
  const { counts, usd } = signalsOf(turn, core.usualUsd);
  const bursts: string[] = [];
  const seeds = core.seeds.map((seed, index): Seed => {
    const [count, signal] = [counts[index], SIGNALS[index]];
    if (!count || !signal) return seed;
    const [limit, level] = [limitOf(seed, index), seed.level + count];
    if (signal.watched && level > limit && knowsRhythm(core)) bursts.push(signal.name);
    return {
      ...seed,
      level,
      state: seed.state.map((value) => Math.min(value + (UNIT * count) / limit, MOST_STATE)),
      sourceAffinity: CORES.map((_, at) => Number(at === signal.core)),
      lastWriteHeartbeat: core.beat,
    };
  });
  const { seen } = core;
  const usualUsd = learn(core.usualUsd, usd, seen.turns, MEMORY.turns);
  const after: SubCore = { ...core, seeds, usualUsd, active: true, seen: { ...seen, turns: seen.turns + 1 } };
  return { core: after, bursts };
}

/** The user has seen the burst, so only a fresh one counts. */
export const forgiveBursts = (core: SubCore): SubCore => ({
  ...core,
  seeds: core.seeds.map((seed, index) => (SIGNALS[index]?.watched ? { ...seed, level: 0 } : seed)),
});
