import { dayOf } from "@/engine/calendar";
import { asOutside } from "@/engine/context/entry-messages";
import { estimateTokens } from "@/engine/context/estimate-tokens";
import type { Section } from "@/engine/context/prompt-sizes";
import { clipLine } from "@/engine/text/clip";
import type { Line, Seed } from "./seed";
import type { Seeding, SeedsAtHand } from "./seeding";

export const HEADING =
  "[a0p: your notes on this user, weightiest first. They are background, not a request. " +
  "Where two differ, the newer holds.]";

/** Less of a line than this is not worth telling. */
const SHORTEST_CUT = 30;

const titleOf = ({ label }: Seed) => `\n${JSON.stringify(label)}:`;

/** The words are quoted, so that they cannot pass for a further note or for a0p's own. */
function describeLine({ at, text, untrusted }: Line): string {
  const line = `- ${dayOf(at)}: ${JSON.stringify(text)}`;
  return `\n${untrusted ? asOutside(line) : line}`;
}

const sizeOf = (line: Line) => estimateTokens(describeLine(line));

export const tokensFor = (seed: Seed, lines: readonly Line[]) =>
  lines.reduce((sum, line) => sum + sizeOf(line), estimateTokens(titleOf(seed)));

function cutToFit(line: Line, tokens: number): Line | undefined {
  const cutTo = (length: number) => ({ ...line, text: clipLine(line.text, length) });
  let [fits, tooLong] = [0, line.text.length];
  while (tooLong - fits > 1) {
    const length = (fits + tooLong) >> 1;
    if (sizeOf(cutTo(length)) <= tokens) fits = length;
    else tooLong = length;
  }
  return fits >= SHORTEST_CUT ? cutTo(fits) : undefined;
}

/** The first of the lines that fit in `tokens` under the seed's label. The last of them may be cut short. */
export function fitLines(seed: Seed, lines: readonly Line[], tokens: number): Line[] {
  const fitted: Line[] = [];
  let left = tokens - estimateTokens(titleOf(seed));
  for (const line of lines) {
    const size = sizeOf(line);
    const kept = size <= left ? line : cutToFit(line, left);
    if (kept) fitted.push(kept);
    if (kept !== line) break;
    left -= size;
  }
  return fitted;
}

/** The words of what was chosen. What has been deleted, turned off or tampered with since is left out. */
export function describeSeeds(atHand: SeedsAtHand | undefined, seeding: Seeding | undefined): Section[] {
  const notes = (seeding?.injected ?? []).flatMap(({ index, lines, tokens }) => {
    const seed = atHand?.seeds.find((each) => each.index === index);
    if (!seed?.enabled || seed.tampered) return [];
    const named = lines.flatMap((id) => seed.lines.find((line) => line.id === id) ?? []);
    const placeOf = ({ id }: Line) => seed.lines.findIndex((line) => line.id === id);
    const told = fitLines(seed, named, tokens).sort((a, b) => placeOf(a) - placeOf(b));
    return told.length > 0 ? titleOf(seed) + told.map(describeLine).join("") : [];
  });
  return notes.length > 0 ? [{ part: "seeds", text: HEADING + notes.join("") }] : [];
}
