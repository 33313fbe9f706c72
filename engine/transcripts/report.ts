import type { BranchReading } from "./branch-scan";
import { type Passage, topPassages } from "./passages";
import { mergeStretches, type Stretch } from "./stretches";
import { addTally, emptyTally, type Figures, figuresOf, type Tally } from "./tally";

export const SERIES_POINTS = 40;
const HELD_STRETCHES = 2000;
const LISTED_FILES = 100;

export interface Report extends Figures {
  conversations: number;
  /** Oldest first. Each point has about as many turns. */
  series: (Figures & { from: number; to: number })[];
  passages: Passage[];
  /** Those with the most flagged passages. A conversation that is in two files counts for each. */
  files: (Figures & { id: string; conversations: number })[];
}

export interface ConversationReading extends BranchReading {
  fileIds: readonly string[];
}

/** Adds up conversations that come in order of time. What it holds grows only with the number of files. */
export async function sumUp(readings: AsyncIterable<ConversationReading> | Iterable<ConversationReading>) {
  const whole = { conversations: 0, tally: emptyTally() };
  const files = new Map<string, { conversations: number; tally: Tally }>();
  let stretches: Stretch[] = [];
  let passages: Passage[] = [];

  for await (const reading of readings) {
    const tally = reading.stretches.reduce((sum, each) => addTally(sum, each.tally), emptyTally());
    for (const id of reading.fileIds)
      if (!files.has(id)) files.set(id, { conversations: 0, tally: emptyTally() });
    for (const sums of [whole, ...reading.fileIds.flatMap((id) => files.get(id) ?? [])]) {
      sums.conversations += 1;
      addTally(sums.tally, tally);
    }
    if (stretches.push(...reading.stretches) > HELD_STRETCHES)
      stretches = mergeStretches(stretches, HELD_STRETCHES / 2);
    if (reading.passages.length > 0) passages = topPassages([...passages, ...reading.passages]);
  }

  return {
    ...{ ...figuresOf(whole.tally), conversations: whole.conversations, passages },
    series: mergeStretches(stretches, SERIES_POINTS).map(({ from, to, tally }) => ({
      from,
      to,
      ...figuresOf(tally),
    })),
    files: [...files]
      .sort(([, a], [, b]) => b.tally.flagged - a.tally.flagged || b.tally.turns - a.tally.turns)
      .slice(0, LISTED_FILES)
      .map(([id, { conversations, tally }]) => ({ id, conversations, ...figuresOf(tally) })),
  } satisfies Report;
}
