import { sliceWhole } from "@/engine/text/clip";
import { isFailure, type Line, printLine } from "./line";
import { SUSPECT, THROWN } from "./patterns";
import { isFrame } from "./stack-frames";

const LINE_CHARS = 300;
const TAIL_LINES = 8;
const GAP = "…";
const TELLING = /^(?:[-+>E] |(?:expected|received|actual|left|right|error|location)\b)/i;

export interface Fitted {
  text: string;
  /** Those that found no room, in order. */
  missing: Line[];
}

export function printShort(line: Line): string {
  const whole = line.alone ?? line.text;
  const text = whole.length > LINE_CHARS ? `${sliceWhole(whole, 0, LINE_CHARS)}${GAP}` : whole;
  return printLine({ text: isFailure(line) ? text.trimStart() : text, times: line.times });
}

/** Every failure's message, then every failure's values and frames, then the rest: a line of each in turn. */
function detailsInTurn(lines: readonly Line[]): Line[] {
  const turns: Line[][] = [];
  let taken = [0, 0, 0];
  for (const line of lines) {
    if (line.role !== "detail") {
      taken = [0, 0, 0];
      continue;
    }
    const isFirst = taken.every((count) => count === 0);
    const isMessage = isFirst || THROWN.test(line.head) || SUSPECT.test(line.head);
    const rank = isMessage ? 0 : TELLING.test(line.head) || isFrame(line) ? 1 : 2;
    const turn = rank * 100 + Math.min(taken[rank] ?? 0, 99);
    taken[rank] = (taken[rank] ?? 0) + 1;
    turns[turn] ??= [];
    turns[turn].push(line);
  }
  return turns.flat();
}

/** Chooses lines for `room` characters: how it ended, then failures, then their details, then the start and the end. */
export function fitLines(lines: readonly Line[], room: number): Fitted {
  const chosen = new Map<Line, string>();
  let left = room - GAP.length;
  /** Takes lines in order until one does not fit, and says whether all did. */
  function take(wanted: readonly Line[], share = left): boolean {
    const floor = left - Math.min(share, left);
    for (const line of wanted) {
      if (chosen.has(line)) continue;
      const text = printShort(line);
      const cost = text.length + GAP.length + 2;
      if (left - cost < floor) return false;
      left -= cost;
      chosen.set(line, text);
    }
    return true;
  }
  const withRole = (wanted: Line["role"]) => lines.filter(({ role }) => role === wanted);
  const others = lines.filter((line) => !isFailure(line) && line.role !== "detail" && line.role !== "echo");

  take(
    others.slice(0, 2).filter(({ head }) => head.startsWith("[")),
    room / 10,
  );
  take(withRole("summary").reverse(), room / 10);
  take(lines.slice(-1), room / 10);
  if (take(withRole("failure"))) {
    const details = detailsInTurn(lines);
    // What the tests logged on their way must not crowd out why they failed.
    take(details, left / 2);
    if (take(withRole("suspect"))) {
      take(lines.slice(-TAIL_LINES).reverse(), room / 10);
      take(details);
      take(others, left * 0.75);
      take(lines.toReversed());
    } else take(details);
  }

  const shown = lines.flatMap((line, at) => {
    const before = lines[at - 1];
    return chosen.get(line) ?? (!before || chosen.has(before) ? GAP : []);
  });
  return { text: shown.join("\n"), missing: lines.filter((line) => !chosen.has(line)) };
}

/** As many of the lines as fit, from the first. */
export function firstLines(lines: readonly Line[], room: number): Fitted {
  const shown: string[] = [];
  let left = room;
  for (const line of lines) {
    const text = printShort(line);
    left -= text.length + 1;
    if (left < 0) break;
    shown.push(text);
  }
  return { text: shown.join("\n"), missing: lines.slice(shown.length) };
}
