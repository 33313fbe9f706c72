import { beatOf } from "@/engine/beat";
import { rounded } from "@/engine/numbers";
import { type Core, type CoreSpec, coreAt, type Stimulus, stimulate } from "@/engine/tensor/core";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import type { Batch } from "@/lib/digest/digester";
import { saveCore } from "./save-core";

/** Every answer costs a little, which is not worth a line each. */
const WORTH_LOGGING = 0.01;

function movesOf({ dimensions }: CoreSpec, before: Core, after: Core) {
  return dimensions.flatMap(({ name }, at) => {
    const by = rounded((after.energies[at] ?? 0) - (before.energies[at] ?? 0));
    return Math.abs(by) >= WORTH_LOGGING ? { name, by } : [];
  });
}

/** Feeds a batch to Ψ or Ω. Turns that move nothing write nothing. */
export async function digestCore(
  { change, turns, log }: Batch,
  spec: CoreSpec,
  stored: Core | undefined,
  feed: (turn: FinishedTurn) => Stimulus[],
): Promise<void> {
  let core = stored;
  for (const turn of turns) {
    const stimuli = feed(turn);
    if (stimuli.length === 0) continue;
    const before = coreAt(spec, core, beatOf(turn.endedAt));
    core = stimulate(before, stimuli);
    const moves = movesOf(spec, before, core);
    if (moves.length === 0) continue;
    const words = moves.map(({ name, by }) => `${name} ${by > 0 ? "+" : "−"}${Math.abs(by).toFixed(2)}`);
    const data = { moves, energies: core.energies.map(rounded) };
    log(turn, { subsystem: spec.key, event: "fed", summary: words.join(", "), data });
  }
  if (core && core !== stored) await saveCore(change, spec, core);
}
