import { isBlank, type Line, type Span, textOf } from "./line";

const SENTENCE_END = /[.!?…]["')”’]?\s|[。！？]/g;
const SPACE = /[^\S\u00a0]/g;
const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/** What stands before and after an offset in the lines' text. */
function cutAt(lines: readonly Line[], offset: number): [Line[], Line[]] {
  let left = offset;
  for (const [index, line] of lines.entries()) {
    const { length } = textOf(line);
    if (left > length) {
      left -= length + 1;
      continue;
    }
    const before: Span[] = [];
    const after: Span[] = [];
    for (const span of line.spans) {
      if (left > 0) before.push({ ...span, text: span.text.slice(0, left) });
      if (left < span.text.length) after.push({ ...span, text: span.text.slice(Math.max(left, 0)) });
      left -= span.text.length;
    }
    return [
      [...lines.slice(0, index), { ...line, spans: before }],
      [{ ...line, spans: after }].concat(lines.slice(index + 1)),
    ];
  }
  return [[...lines], []];
}

const hasText = (line: Line) => !isBlank(textOf(line));
const trimmed = (lines: Line[]) => lines.slice(0, lines.findLastIndex(hasText) + 1);

/** The best place to end a message that has room for `room` characters of these lines. */
function bestEnd(lines: readonly Line[], room: number): number {
  let best = { end: 0, depth: Number.MAX_VALUE };
  let end = -1;
  let afterHeading = false;
  for (const line of lines) {
    if (end > room) break;
    if (end > 0 && !afterHeading && line.depth <= best.depth) best = { end, depth: line.depth };
    if (line.spans.length > 0) afterHeading = Boolean(line.heading);
    end += textOf(line).length + 1;
  }
  if (best.end) return best.end;

  const text = lines.map(textOf).join("\n");
  // Not just after a list's bullet or number.
  const least = text.length - text.trimStart().length + 12;
  for (const pattern of [SENTENCE_END, SPACE]) {
    const last = [...text.slice(0, room).matchAll(pattern)].at(-1);
    if (last && last.index > least) return last.index + last[0].length;
  }
  // One grapheme can be longer than a message.
  const whole = graphemes.segment(text).containing(room)?.index;
  return whole || (text.slice(0, room).isWellFormed() ? room : room - 1);
}

/**
 * Deals lines into messages that fit. None has more than `limit` characters, so where one ends
 * depends on no text past that, and it stays as it is while the answer grows.
 */
export function split(lines: Line[], limit: number, fits: (lines: Line[]) => boolean): Line[][] {
  const messages: Line[][] = [];
  let rest = trimmed(lines);
  while (rest.some(hasText)) {
    rest = rest.slice(rest.findIndex(hasText));
    const [ahead, beyond] = cutAt(rest, limit + 2);
    if (!beyond.length && fits(ahead)) {
      messages.push(ahead);
      break;
    }

    const upTo = (end: number) => trimmed(cutAt(ahead, end)[0]);
    // Nearly the most that fits.
    let [room, tooMany] = [2, limit];
    for (let tried = limit; tooMany - room > room / 64 + 1; tried = (room + tooMany) >> 1) {
      if (fits(upTo(tried))) room = tried;
      else tooMany = tried;
    }
    let end = bestEnd(ahead, room);
    // Less text can take more markup, as half of an address does.
    while (end > 2 && !fits(upTo(end))) end = bestEnd(ahead, end - 1);
    messages.push(upTo(end));
    rest = cutAt(rest, end)[1];
  }
  return messages.filter((message) => message.length > 0);
}
