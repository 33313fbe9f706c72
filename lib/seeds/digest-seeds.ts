import { guidanceOf } from "@/engine/guidance/guidance";
import { afterRequest } from "@/engine/seeds/activity";
import { checkedForDrift } from "@/engine/seeds/drift";
import { biasOf, projectTurnOut, saveSummary } from "@/engine/seeds/learn";
import type { Projections } from "@/engine/seeds/projections";
import { SNAPSHOT_INTERVAL } from "@/engine/seeds/snapshot";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import type { Batch } from "@/lib/digest/digester";
import { driftEntry, projectedEntry, savedEntry, seedingEntries } from "./log-entries";
import { type Memory, projectionsOf, readMemory, saveMemory } from "./memory";
import { takeSnapshot } from "./take-snapshot";

/** What the seeds added to the working nodes in each turn, by the turn's id. */
export type Biases = ReadonlyMap<string, Float64Array | undefined>;

function learn(
  { change, settings, log }: Batch,
  before: Memory,
  turn: FinishedTurn,
  projections: Projections,
) {
  const seeding = guidanceOf(turn.parts)?.seeds;
  const bias = biasOf(before.seeds, projections, seeding);
  for (const entry of seeding ? seedingEntries(seeding) : []) log(turn, entry);

  const { seeds: grown, saved } = saveSummary(before.seeds, turn);
  if (saved) log(turn, savedEntry(saved));

  const tookPart = [...(seeding?.injected ?? []), ...(saved?.kept ? [saved] : [])].map(({ index }) => index);
  let { seeds, moved } = projectTurnOut(grown, tookPart, turn, { projections, bias, settings });
  if (moved.length > 0) log(turn, projectedEntry(moved, settings.memoryLearningRate));

  const activity = afterRequest(before.activity, seeding, turn.endedAt);
  if (activity.requests % settings.memoryDriftInterval === 0) {
    seeds = seeds.map(checkedForDrift);
    log(turn, driftEntry(seeds));
  }
  const memory = { ...before, seeds, activity };
  if (activity.requests % SNAPSHOT_INTERVAL === 0) log(turn, takeSnapshot(change, memory, "interval"));
  return { memory, bias };
}

/** A private conversation's turns leave nothing here, not even a count. */
export async function digestSeeds(batch: Batch): Promise<Biases> {
  const { change, settings } = batch;
  const biases = new Map<string, Float64Array | undefined>();
  const turns = batch.turns.filter(({ memorable }) => memorable);
  if (!settings.memoryInjection || turns.length === 0) return biases;
  const stored = await readMemory(change);
  const projections = projectionsOf(change, stored);
  let memory = stored;
  for (const turn of turns) {
    const learnt = learn(batch, memory, turn, projections);
    memory = learnt.memory;
    biases.set(turn.id, learnt.bias);
  }
  saveMemory(change, stored, memory);
  return biases;
}
