import { countShared } from "@/engine/edcm/text/words";
import { clipLine } from "@/engine/text/clip";
import { type Line, NO_WEIGHTS, roomOf, type Seed, summaryOf } from "./seed";
import { overlap, type Topics, topicsOf } from "./topics";

/** It keeps half of the older line's topics, or is mostly a piece of it. One shared word is chance. */
function rewords(newer: Topics, older: Topics): boolean {
  return overlap(newer, older) >= 0.5 && countShared(newer, older) >= Math.min(3, older.size / 2);
}

/** Its values follow the new summary, and a seed that had no original takes this as it. */
export const withLines = (seed: Seed, lines: Line[]): Seed => ({
  ...seed,
  lines,
  original: seed.original.length > 0 ? seed.original : lines,
  values: summaryOf(lines) === summaryOf(seed.lines) ? seed.values : undefined,
});

/** The newest lines that fit. */
export function windowed(lines: readonly Line[], room: number): Line[] {
  const kept = [...lines];
  while (kept.length > 1 && summaryOf(kept).length > room) kept.shift();
  return kept.map((line) => (line.text.length > room ? { ...line, text: clipLine(line.text, room) } : line));
}

const askedIn = ({ text }: Line) => topicsOf(text.replace(/ (?:Agent|Tools): .*/, ""));

/** The user has said all of it again, so the newer words and the newer answer hold. */
function repeats(newer: Line, older: Line): boolean {
  if (older.sources.length === 0) return false;
  const [now, then] = [askedIn(newer), askedIn(older)];
  return now.size >= then.size && overlap(now, then) === 1;
}

/** Undefined if the seed holds it already, or is pinned and full. */
export function withNewLine(seed: Seed, line: Line): Seed | undefined {
  if (seed.lines.some(({ text }) => text === line.text)) return undefined;
  const lines = [...seed.lines.filter((older) => seed.pinned || !repeats(line, older)), line];
  if (seed.pinned && summaryOf(lines).length > roomOf(seed)) return undefined;
  return withLines(seed, windowed(lines, roomOf(seed)));
}

/** Takes lines out of the summary and the original, with the numbers that were drawn from them. */
export function withoutLines(seed: Seed, isGone: (line: Line) => boolean): Seed {
  if (!seed.lines.some(isGone) && !seed.original.some(isGone)) return seed;
  const kept = (lines: Line[]) => lines.filter((line) => !isGone(line));
  const rest = { ...seed, original: kept(seed.original), pcnaWeights: NO_WEIGHTS, drift: undefined };
  return withLines(rest, kept(seed.lines));
}

/** The lines that came from a turn or from outside, which a copy of their words must go on saying. */
export const drawnLines = (seeds: readonly Seed[]): Line[] =>
  seeds
    .flatMap(({ lines, original }) => [...lines, ...original])
    .filter(({ sources, untrusted }) => untrusted || sources.length > 0);

const splitLines = (text: string) =>
  text
    .split(/[\n\r\u0085\u2028\u2029]/)
    .map((line) => line.trim())
    .filter(Boolean);

/** Where typed lines get their ids and their date. */
export interface Typing {
  newId(): string;
  at: number;
}

/**
 * A text as lines. One that is `known` stays as it is. One that rewords known lines which are gone keeps their
 * sources, so that it is forgotten with them, and outside content stays marked wherever it is copied to.
 */
export function linesOf(text: string, known: readonly Line[], { newId, at }: Typing): Line[] {
  const texts = [...new Set(splitLines(text))];
  const same = texts.map((each) => known.find((line) => line.text === each));
  const read = known.map((line) => ({ line, topics: topicsOf(line.text) }));
  const taken = new Set<string>();
  const idFor = (wanted?: string) => {
    const id = wanted === undefined || taken.has(wanted) ? newId() : wanted;
    taken.add(id);
    return id;
  };
  const kept = same.map((line) => line && { ...line, id: idFor(line.id) });
  return texts.map((each, place) => {
    const unchanged = kept[place];
    if (unchanged) return unchanged;
    const topics = topicsOf(each);
    const alike = read.filter((other) => rewords(topics, other.topics)).map(({ line }) => line);
    const reworded = alike.filter((line) => !texts.includes(line.text));
    const sources = new Map(
      reworded.flatMap((line) => line.sources).map((source) => [source.answerId, source]),
    );
    const untrusted = alike.some((line) => line.untrusted) || undefined;
    return { id: idFor(reworded[0]?.id), text: each, at, sources: [...sources.values()], untrusted };
  });
}
