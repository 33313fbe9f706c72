import { guidanceOf } from "@/engine/guidance/guidance";
import type { Settings } from "@/engine/settings/registry";
import { NODES } from "@/engine/tensor/exchange";
import { hashTerms } from "@/engine/tensor/hashed-terms";
import { settleNodes } from "@/engine/tensor/pass";
import { routesOf } from "@/engine/tensor/routes";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import { withNewLine, withoutLines } from "./lines";
import { blended, type Projections, projectIn, projectOut } from "./projections";
import type { Line, Seed } from "./seed";
import type { Seeding } from "./seeding";
import { summariseTurn } from "./summarise";
import { factsSavedIn, withoutSuperseded } from "./supersede";

/** What the injected seeds add to the working nodes. */
export function biasOf(seeds: readonly Seed[], projections: Projections, seeding: Seeding | undefined) {
  if (!seeding?.injected.length) return undefined;
  const bias = new Float64Array(NODES);
  for (const { index, relevance } of seeding.injected) {
    const { nodes } = projectIn(seeds[index] as Seed, projections);
    for (const [node, value] of nodes.entries()) bias[node] = (bias[node] as number) + relevance * value;
  }
  return bias;
}

export interface Saved {
  index: number;
  /** False if the seed is off, tampered with, pinned and full, or holds the same words already. */
  kept: boolean;
}

/** Adds a turn's summary to the seed that it belongs to. */
export function saveSummary(
  before: readonly Seed[],
  turn: FinishedTurn,
): { seeds: readonly Seed[]; saved?: Saved } {
  const { id, conversationId, memorable, replaces } = turn;
  const isReplaced = ({ id }: Line) => id === replaces;
  const current = replaces
    ? before.map((seed) => (seed.pinned ? seed : withoutLines(seed, isReplaced)))
    : before;
  const summary = summariseTurn(turn, current);
  // A fact that outside content may have put into the model's mouth ends nothing that the user said.
  const facts = memorable?.untrusted ? [] : factsSavedIn(turn.parts);
  const seeds = withoutSuperseded(current, summary ? [summary.text] : facts);
  if (!summary || !memorable) return { seeds };
  const { index, text, untrusted } = summary;
  const sources = [{ conversationId, messageId: memorable.messageId, answerId: id }];
  const line = { id, text, at: turn.endedAt, sources, untrusted: untrusted || undefined };
  const seed = seeds[index] as Seed;
  const grown = seed.enabled && !seed.tampered ? withNewLine(seed, line) : undefined;
  return { seeds: grown ? seeds.with(index, grown) : seeds, saved: { index, kept: grown !== undefined } };
}

/** Projection out: blends the request's final state into those of the seeds `among` that are not pinned. */
export function projectTurnOut(
  seeds: readonly Seed[],
  among: readonly number[],
  turn: FinishedTurn,
  { projections, bias, settings }: { projections: Projections; bias?: Float64Array; settings: Settings },
): { seeds: readonly Seed[]; moved: number[] } {
  const alpha = settings.tensors ? settings.memoryLearningRate : 0;
  const moved = seeds.flatMap(({ index, pinned }) =>
    alpha > 0 && !pinned && among.includes(index) ? index : [],
  );
  if (moved.length === 0) return { seeds, moved };
  const { pcna } = routesOf(guidanceOf(turn.parts)?.choices);
  const projected = projectOut(
    settleNodes(hashTerms(turn.memorable?.request ?? ""), pcna, bias),
    projections,
  );
  return {
    seeds: seeds.map((seed) => (moved.includes(seed.index) ? blended(seed, projected, alpha) : seed)),
    moved,
  };
}
