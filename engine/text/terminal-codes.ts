// biome-ignore-all lint/suspicious/noControlCharactersInRegex: control characters are the subject here

/** A string code (OSC, DCS) with its end, a CSI code, any other escape, or a bell. No scan passes the next escape. */
const CODE =
  /\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[ -/]*[0-~]?|[\x07\x9b]/g;
const TO_FIRST_COLUMN = /\x1b\[[01]?G/g;
const PROGRESS = /\d ?%|\d\/\d|\d ?[kKMG]i?B|[\u2580-\u259f\u2800-\u28ff━]|[#=.]{3}|^\s*[-\\|/](?:\s|$)/;
const TROUBLE = /error|fail|fatal|panic|not ok|[✕×✖✗✘]/i;

export const hasTerminalCodes = (text: string) => /[\x07\x08\x1b\x9b]/.test(text);

function applyBackspaces(text: string): string {
  if (!text.includes("\b")) return text;
  const kept: string[] = [];
  for (const character of text) {
    if (character !== "\b") kept.push(character);
    else if (kept.at(-1) !== "\n") kept.pop();
  }
  return kept.join("");
}

/** The text without colours, cursor moves, titles and links' targets, and with its backspaces carried out. */
export const stripTerminalCodes = (text: string) => applyBackspaces(text.replace(CODE, ""));

const withoutNumbers = (text: string) => text.replace(/\d+/g, "").trim();

function lastFrames(line: string): string {
  const frames = line.split("\r").filter((frame) => frame.trim());
  const isRedrawn = (frame: string, next: string | undefined) =>
    next !== undefined &&
    !TROUBLE.test(frame) &&
    (PROGRESS.test(frame) || (/[a-z]/i.test(frame) && withoutNumbers(frame) === withoutNumbers(next)));
  return frames.filter((frame, at) => !isRedrawn(frame, frames[at + 1])).join("\n");
}

/** Also leaves only the last state of a progress bar. Other text before a carriage return becomes a line. */
export function asOnScreen(text: string): string {
  const plain = stripTerminalCodes(text.replace(TO_FIRST_COLUMN, "\r")).replaceAll("\r\n", "\n");
  if (!plain.includes("\r")) return plain;
  return plain
    .split("\n")
    .map((line) => (line.includes("\r") ? lastFrames(line) : line))
    .join("\n");
}
