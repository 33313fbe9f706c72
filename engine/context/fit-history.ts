import { type Exchange, sizeOf, tokensOf } from "./blocks";
import type { Reader } from "./entry-messages";
import { prune, sparedIn } from "./prune";
import { clipBlocks, squeeze } from "./squeeze";

/** Past this many exchanges the oldest are summarised even if they fit, so that a turn's start does not slow down. */
const MOST_EXCHANGES = 200;
const EXCHANGES_KEPT = 50;
/** The last two turns, and the one that is being answered. */
const ALWAYS_KEPT = 3;

export interface FittedHistory {
  exchanges: readonly Exchange[];
  prunedTokens: number;
  /** This many of the oldest exchanges should give way to a summary. */
  toSummarise: number;
  /** This many of the oldest are not in `exchanges`. */
  leftOut: number;
  /** Something of the newest exchange was shortened. */
  clipped: boolean;
}

/** How many of the newest exchanges are kept while `mayKeep` holds. The last always is. */
function countKept(
  exchanges: readonly Exchange[],
  mayKeep: (count: number, tokens: number) => boolean,
): number {
  let [kept, tokens] = [0, 0];
  for (const exchange of exchanges.toReversed()) {
    tokens += tokensOf(exchange);
    if (kept > 0 && !mayKeep(kept + 1, tokens)) break;
    kept += 1;
  }
  return kept;
}

/** Tool results that the model has yet to read may take two thirds of the room from older exchanges, and no more. */
function clipNewestResults(
  exchanges: readonly Exchange[],
  room: number,
  reader: Reader,
): readonly Exchange[] {
  const current = exchanges.at(-1) ?? [];
  const newest = current.at(-1);
  const excess = sizeOf(exchanges) - room;
  if (excess <= 0 || newest?.entry.role !== "assistant") return exchanges;
  const share = Math.floor(Math.max(newest.tokens - excess, (room * 2) / 3));
  if (newest.tokens <= share) return exchanges;
  return exchanges.with(-1, [...current.slice(0, -1), ...clipBlocks([newest], share, reader)]);
}

/** A summary leaves a third of the room in use, so that the next is many turns away. */
function countToSummarise(
  pruned: readonly Exchange[],
  lean: readonly Exchange[],
  room: number,
  summaryTokens: number,
) {
  const tooMany = pruned.length > MOST_EXCHANGES;
  if (!tooMany && sizeOf(pruned) <= room) return 0;
  const kept = countKept(lean, (count, tokens) =>
    count <= ALWAYS_KEPT ? tokens <= room - summaryTokens : count <= EXCHANGES_KEPT && tokens <= room / 3,
  );
  const covered = pruned.slice(0, -kept);
  const worthwhile = tooMany || sizeOf(lean) > room || sizeOf(covered) >= room / 4;
  return worthwhile ? covered.length : 0;
}

/**
 * Fits a conversation into `room` by the gentlest means that will do: prune old tool output; ask for a summary;
 * and, until there is one, prune newer output, leave out the oldest exchanges, and at last shorten the newest.
 */
export function fitHistory(
  whole: readonly Exchange[],
  { room, summaryTokens, reader }: { room: number; summaryTokens: number; reader: Reader },
): FittedHistory {
  if (whole.length <= MOST_EXCHANGES && sizeOf(whole) <= room)
    return { exchanges: whole, prunedTokens: 0, toSummarise: 0, leftOut: 0, clipped: false };

  const pruned = prune(whole, room, sparedIn(room));
  const bare = prune(pruned, room, 0);
  const lean = clipNewestResults(bare, room, reader);
  const kept = countKept(lean, (_, tokens) => tokens <= room);
  const current = bare.at(-1) ?? [];
  const alone = kept === 1 && tokensOf(current) > room;
  return {
    exchanges: kept > 1 ? lean.slice(-kept) : [alone ? squeeze(current, room, reader) : current],
    prunedTokens: sizeOf(whole.slice(-kept)) - sizeOf(bare.slice(-kept)),
    toSummarise: countToSummarise(pruned, lean, room, summaryTokens),
    leftOut: whole.length - kept,
    clipped: kept > 1 ? lean !== bare : alone,
  };
}
