import { isBlank, type Line, type Span, textOf } from "./line";

const SENTENCE_END = /[.!?…]["')”’]?\s|[。！？]/g;
const SPACE = /[^\S\u00a0]/g;
const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/** The lines' text from one offset to another, with a line break counted as one character. */
function slice(lines: readonly Line[], from: number, to = Infinity): Line[] {
  const kept: Line[] = [];
  let start = 0;
  for (const line of lines) {
    if (start > to) break;
    const end = line.spans.reduce((at, { text }) => at + text.length, start);
    if (start >= from && end <= to) kept.push(line);
    else if (end >= from) kept.push({ ...line, spans: sliceSpans(line.spans, from - start, to - start) });
    start = end + 1;
  }
  return kept;
}

function sliceSpans(spans: readonly Span[], from: number, to: number): Span[] {
  const kept: Span[] = [];
  let start = 0;
  for (const span of spans) {
    if (start >= to) break;
    const text = span.text.slice(Math.max(from - start, 0), to - start);
    if (text) kept.push(text.length === span.text.length ? span : { ...span, text });
    start += span.text.length;
  }
  return kept;
}

const hasText = ({ spans }: Line) => spans.some(({ text }) => !isBlank(text));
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
    const ahead = slice(rest, 0, limit + 2);
    if (ahead.at(-1) === rest.at(-1) && fits(ahead)) {
      messages.push(ahead);
      break;
    }

    const upTo = (end: number) => trimmed(slice(ahead, 0, end));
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
    rest = slice(rest.slice(0, ahead.length), end).concat(rest.slice(ahead.length));
  }
  return messages.filter((message) => message.length > 0);
}
