import { sliceWhole } from "@/engine/text/clip";

/** How many characters are read from each end of a turn. People put what they want before or after what they paste. */
export interface Allowance {
  head: number;
  tail: number;
}

export interface Prose {
  /** The speaker's own words. What is quoted within a line is blanked out. */
  text: string;
  /** The same, character for character, with those quotations in it. */
  withQuotes: string;
  /** How many times longer the turn is, outside its code blocks, than what was read. */
  scale: number;
  isWhole: boolean;
}

const FENCE = "```";
const MOST_FENCES = 60;

/** A line of a quotation, a log, a stack trace, a table, a shell or a program. */
const PASTED_LINE = new RegExp(
  `^(?:${[
    " {0,3}>",
    "(?: {4}|\\t)(?![ \\t]{0,12}(?:[-*•+]|\\d{1,3}[.)]) )",
    " {0,3}(?:[|{}<]|\\$ |//|@@|\\[[^\\]\\n]{1,40}\\](?!\\()|at \\S{1,200}[ :]\\(?\\S{0,200}\\d)",
    ".{0,24}\\d\\d:\\d\\d:\\d\\d",
    " {0,3}(?:npm |[^\\sa-zA-Z]\\S{0,30} )?(?:ERROR|ERR!|WARN|WARNING|INFO|DEBUG|FATAL|TRACE|FAIL|FAILED|PASS|CRITICAL|PANIC)(?:[:\\]]| [^a-z]{0,80}[a-z0-9])",
    " {0,3}(?:Traceback|Caused by|[\\w.]{0,60}(?:Error|Exception):|(?:error|warning|fatal)(?:\\[\\w{1,9}\\])?:)",
    " {0,3}(?:SELECT .{1,200} FROM|INSERT INTO|UPDATE \\S{1,60} SET|DELETE FROM|(?:CREATE|ALTER|DROP) (?:TABLE|INDEX))",
    " {0,3}(?:[A-Z][A-Z0-9_]{2,60}=|[\\w./-]{1,120}:\\d{1,6}:|(?:def|class) \\w{1,60}[(:])",
  ].join("|")})`,
);
const ENDS_AS_CODE = /(?:[{}]|[)\]"'\d];)\s{0,3}$/;

/** "Translate this mail:" hands the rest of the turn over to somebody else's words. */
const HANDS_OVER =
  /\b(?:translate|summari[sz]e|proofread|rewrite|rephrase|(?:reply|respond) to (?:this|the|my)|(?:he|she|they|customer|client|boss|\w{1,20} just) (?:wrote|sent|said|says|writes)|(?:this|the|an?|my|following) (?:e-?mail|message|letter|review|article|transcript|logs?|output|error|text|post|comment))\b[^:.!?\n]{0,60}(?::\s|[.?]?\n\n)/i;
const SPEAKER_SAID = /\b(?:you|i) just (?:wrote|sent|said)/i;

const QUOTED =
  /`[^`\n]{0,400}`|"[^"]{0,800}"|“[^“”]{0,800}”|„[^„“”]{0,800}[“”]|«[^«»]{0,800}»|「[^「」]{0,800}」|(?<![^\s(])'(?:[^'\n]|'(?=[a-z])){1,200}'(?![a-z])|https?:\/\/\S+/g;

/** Searching for the fences is quick at any length, and the pieces share the text's memory. */
function outsideFences(text: string): string[] {
  const pieces: string[] = [];
  let from = 0;
  while (pieces.length < MOST_FENCES) {
    const open = text.indexOf(FENCE, from);
    pieces.push(text.slice(from, open < 0 ? undefined : open));
    const close = open < 0 ? -1 : text.indexOf(FENCE, open + FENCE.length);
    if (close < 0) return pieces;
    from = close + FENCE.length;
  }
  return [...pieces, text.slice(Math.max(from, text.lastIndexOf(FENCE) + FENCE.length))];
}

function bothEnds(pieces: readonly string[], { head, tail }: Allowance): string {
  let start = "";
  for (const piece of pieces)
    if (start.length < head) start += `${sliceWhole(piece, 0, head - start.length)}\n`;
  let end = "";
  for (const piece of pieces.toReversed())
    if (end.length < tail) end = `\n${sliceWhole(piece, piece.length - (tail - end.length))}${end}`;
  // A line without its start cannot be told from a log's, so it goes if another follows. A word that was cut goes too.
  const nextLine = end.trimEnd().indexOf("\n", 1);
  return (
    start.slice(0, Math.max(start.lastIndexOf(" "), head - 30)) + (nextLine < 0 ? end : end.slice(nextLine))
  );
}

function beforeHandover(text: string): string {
  const handover = text.includes(":") || text.includes("\n\n") ? HANDS_OVER.exec(text) : null;
  if (!handover || SPEAKER_SAID.test(handover[0])) return text;
  return text.slice(0, handover.index + handover[0].length);
}

/** A turn without its code, logs and quotations. The work is bounded by the allowance, whatever the turn's length. */
export function proseOf(turn: string, allowance: Allowance, mayPaste: boolean): Prose {
  const pieces = outsideFences(turn);
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const isWhole = length <= allowance.head + allowance.tail;
  const read = isWhole ? pieces.join("\n") : bothEnds(pieces, allowance);
  const lines = read
    .replace(/[‘’]/g, "'")
    .split("\n")
    .filter((line) => line === "" || !(PASTED_LINE.test(line) || ENDS_AS_CODE.test(line.slice(-5))))
    .join("\n");
  const withQuotes = mayPaste ? beforeHandover(lines) : lines;
  return {
    text: withQuotes.replace(QUOTED, (quoted) => " ".repeat(quoted.length)),
    withQuotes,
    isWhole,
    scale: isWhole || withQuotes.length < lines.length ? 1 : length / Math.max(read.length, 1),
  };
}
