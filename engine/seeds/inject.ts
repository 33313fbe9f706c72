import { estimateTokens } from "@/engine/context/estimate-tokens";
import { rounded } from "@/engine/numbers";
import type { Settings } from "@/engine/settings/registry";
import { hashTerms, termField } from "@/engine/tensor/hashed-terms";
import { influenceOf } from "@/engine/tensor/influence";
import type { Routes } from "@/engine/tensor/routes";
import { failedChecks } from "./checks";
import type { Cue } from "./cues";
import { fitLines, HEADING, tokensFor } from "./describe-seeds";
import { findInterference } from "./interference";
import { familiarity, projectIn, projectOut } from "./projections";
import { bearingOf } from "./relevance";
import { isLive, type Line } from "./seed";
import type { Seeding, SeedsAtHand } from "./seeding";
import { shareTokens } from "./share-tokens";
import { topicsOf } from "./topics";

export interface Occasion {
  request: string;
  conversationId: string;
  settings: Settings;
  cues: readonly Cue[];
  routes: Routes;
  /** The working tensor's channels whose sentinel last failed. */
  failedChannels: readonly number[];
  /** For all the seeds together. */
  tokens: number;
}

/** A seed whose words hash to nothing is still told. */
const LEAST_INFLUENCE = 1e-9;

/** The seeds that bear on the request, each with its checks and what it would add to the working nodes. */
function candidatesOf({ seeds, projections, only }: SeedsAtHand, occasion: Occasion) {
  const { request, conversationId, settings, cues } = occasion;
  const asked = topicsOf(request);
  const sketch = settings.tensors && projectOut(termField(hashTerms(request)), projections);
  // What this conversation left is in its history, or on a branch that the user has abandoned.
  const mayBeTold = ({ id, sources }: Line) =>
    (only?.includes(id) ?? true) && !sources.some((source) => source.conversationId === conversationId);
  return seeds.flatMap((seed) => {
    const { lines, ...bearing } = bearingOf(seed, seed.lines.filter(mayBeTold), asked);
    if (!seed.tampered && (!isLive(seed) || lines.length === 0)) return [];
    const { index } = seed;
    const relevance = rounded(bearing.relevance * (sketch ? familiarity(seed, sketch) : 1));
    const projected = projectIn(seed, projections);
    const coherence = cues.find((cue) => cue.index === index)?.coherence ?? 1;
    const failed = failedChecks(seed, projected, coherence, settings);
    return { index, seed, lines, relevance, failed, bias: projected.nodes.map((value) => value * relevance) };
  });
}

/** Chooses the seeds that a turn is told, their order and their room. */
export function injectSeeds(
  atHand: SeedsAtHand | undefined,
  occasion: Occasion,
): { seeding?: Seeding; untrusted?: boolean } {
  const { settings, routes, failedChannels } = occasion;
  const candidates = atHand && settings.memoryInjection ? candidatesOf(atHand, occasion) : [];
  if (candidates.length === 0) return {};
  const passed = candidates.filter(({ failed }) => failed.length === 0);
  const influences = passed.map(({ seed, relevance, bias }) =>
    settings.tensors ? influenceOf(bias, routes, failedChannels) + LEAST_INFLUENCE : seed.weight * relevance,
  );
  const total = influences.reduce((sum, influence) => sum + influence, 0);
  const claims = passed.map((candidate, at) => ({
    ...candidate,
    share: (influences[at] as number) / total,
    needs: tokensFor(candidate.seed, candidate.lines),
  }));
  const given = shareTokens(claims, occasion.tokens - estimateTokens(HEADING));
  const told = claims
    .map(({ index, relevance, share, seed, lines }, at) => {
      const tokens = given[at] as number;
      return { index, relevance, share: rounded(share), tokens, lines: fitLines(seed, lines, tokens) };
    })
    .sort((a, b) => b.share - a.share);
  return {
    seeding: {
      injected: told.map((each) => ({ ...each, lines: each.lines.map(({ id }) => id) })),
      refused: candidates.flatMap(({ index, failed }) => (failed.length > 0 ? { index, failed } : [])),
      interference: findInterference(passed),
    },
    untrusted: told.some(({ lines }) => lines.some(({ untrusted }) => untrusted)),
  };
}
