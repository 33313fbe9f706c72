import { rounded } from "@/engine/numbers";
import { channelOf, sentinelAt, verdictsOf } from "@/engine/policy/verdicts";
import { type AnswerPart, allCallsOf } from "@/engine/turn/entry";
import { channelEnergies, phaseEnergies } from "./energy";
import { NODES, PHASES, SITES } from "./exchange";
import { type Pass, SENTINEL_CHANNELS } from "./pass";
import type { Routes } from "./routes";

const ENERGIES_KEPT = 60;

/** What is kept of the working tensors between requests. */
export interface Field {
  /** The channels whose sentinel last failed, from 0. */
  failed: number[];
  /** The total energy of the latest stable passes, oldest first. */
  history: number[];
  /** The latest stable pass. */
  last?: Pick<Pass, "grid" | "energy" | "used_context"> & { at: number; routes: Routes; nodes: number[] };
}

export const EMPTY_FIELD: Field = { failed: [], history: [] };

/** A channel stays failed until its sentinel next passes a call. */
export function failedAfter(failed: readonly number[], parts: readonly AnswerPart[]): number[] {
  const channels = new Set(failed);
  for (const { sentinel, passed } of allCallsOf(parts).flatMap(verdictsOf)) {
    if (passed) channels.delete(channelOf(sentinel));
    else channels.add(channelOf(sentinel));
  }
  return [...channels].sort();
}

export function withPass(field: Field, pass: Pass, routes: Routes, at: number): Field {
  const { energy, used_context } = pass;
  const [nodes, grid] = [Array.from(pass.nodes, rounded), pass.grid.map((phases) => phases.map(rounded))];
  return {
    ...field,
    history: [...field.history, rounded(energy.total)].slice(-ENERGIES_KEPT),
    last: { at, routes, nodes, grid, energy, used_context },
  };
}

/** The field as people and programs see it. */
export function viewField({ failed, history, last }: Field, enabled: boolean) {
  const withEnergies = last && {
    ...last,
    channelEnergies: channelEnergies(last.grid).map(rounded),
    phaseEnergies: phaseEnergies(last.grid).map(rounded),
  };
  const shape = [NODES, SENTINEL_CHANNELS, PHASES, SITES];
  return { enabled, shape, failedSentinels: failed.map(sentinelAt), history, last: withEnergies ?? null };
}

export type FieldView = ReturnType<typeof viewField>;
