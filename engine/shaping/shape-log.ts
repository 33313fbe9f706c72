import { LIMITS } from "@/engine/limits";
import { sliceWhole } from "@/engine/text/clip";
import { asOnScreen, stripTerminalCodes } from "@/engine/text/terminal-codes";
import { readOutputCall, shortenOutput } from "@/engine/tools/shape-output";
import { type Condensed, condense } from "./condense";
import { type Fitted, firstLines, fitLines } from "./fit-lines";
import { foldDiagnostics } from "./fold-diagnostics";
import { countOf, isFailure, type Line, printLine } from "./line";
import { storable } from "./storable";

/** `files` are never changed, only cut. `both` files and a log are left alone if they fit. */
export type Printed = "log" | "files" | "both";

interface Showing {
  limit: number;
  /** What `read_output` knows the whole by. */
  id: string;
}

/** Output this short costs less to read than a second call would. */
const SHORT_CHARS = 500;
/** The same goes for a saving this small. */
const LEAST_SAVING = 0.1;
const NOTE_CHARS = 140;

const roomIn = ({ limit, id }: Showing) => limit - NOTE_CHARS - JSON.stringify(id).length;

function moreFailures(missing: readonly Line[], id: string): string {
  const call = readOutputCall({ id, offset: missing[0]?.at, failures: true });
  return `[${countOf(missing)} more failure lines. To list them: ${call}]`;
}

function parses(json: string): boolean {
  try {
    return typeof JSON.parse(json) === "object";
  } catch {
    return false;
  }
}

/** One document, or one on each line, under the line that says how the command ended. */
function isJson(output: string): boolean {
  const body = output.replace(/^\[[A-Z][^\n]*\]\n/, "").trim();
  return /^[[{]/.test(body) && (parses(body) || body.split("\n").every(parses));
}

/** Keeps the start and the end as they are. If it is a log, it says how many failures lie between them. */
function cutVerbatim(whole: string, showing: Showing): string {
  const { limit, id } = showing;
  if (whole.length <= limit) return whole;
  const { kind, lines } = condense(asOnScreen(whole), limit);
  const failures = kind === "log" ? lines.filter(isFailure) : [];
  if (failures.length === 0) return shortenOutput(whole, limit, id);
  const note = `[It holds ${countOf(failures)} failure lines. To list them: ${readOutputCall({ id, failures: true })}]`;
  return `${shortenOutput(whole, limit - note.length - 1, id)}\n${note}`;
}

/** Failure lines stay as they were printed, unless folding them lets far more of them in. */
function fitFailures(lines: readonly Line[], room: number): Fitted {
  const fitted = fitLines(lines, room);
  const missing = fitted.missing.filter(({ role }) => role === "failure").length;
  if (missing === 0) return fitted;
  const folded = foldDiagnostics(lines, room);
  const shown = lines.filter(({ role }) => role === "failure").length - missing;
  const gained = fitted.missing.filter(isFailure).length - folded.missing.length;
  return folded.missing.length === 0 || gained > shown / 2 ? folded : fitted;
}

function show(whole: string, { kind, lines, note }: Condensed, showing: Showing): string {
  const { limit, id } = showing;
  const text = `${lines.map(printLine).join("\n")}\n[${note} The whole: ${readOutputCall({ id })}]`;
  const savesLittle = text.length > whole.length * (1 - LEAST_SAVING);
  if (whole.length <= limit && savesLittle) return whole;
  if (text.length <= limit) return text;
  if (kind === "other" && savesLittle && !lines.some(isFailure)) return shortenOutput(whole, limit, id);

  const fitted = fitFailures(lines, roomIn(showing));
  const failures = fitted.missing.filter(isFailure);
  if (failures.length > 0) return `${fitted.text}\n${moreFailures(failures, id)}`;
  const readOn = readOutputCall({ id, offset: fitted.missing[0]?.at });
  return `${fitted.text}\n[Shortened${lines.some(isFailure) ? ", with every failure line kept" : ""}. To read on: ${readOn}]`;
}

/** What the model sees of a command's output, and the `whole` to keep for `read_output`, if the two differ. */
export function shapeLog(
  raw: string,
  { printed, ...showing }: Showing & { printed: Printed },
): { text: string; whole: string } {
  const verbatim = (output: string) => {
    const whole = sliceWhole(output, 0, LIMITS.storedOutputChars);
    return { text: cutVerbatim(whole, showing), whole };
  };
  if (printed === "files" || (printed === "both" && raw.length <= showing.limit)) return verbatim(raw);
  const whole = storable(asOnScreen(raw), LIMITS.storedOutputChars);
  // Their carriage returns are content.
  const exact = () => {
    const kept = sliceWhole(stripTerminalCodes(raw), 0, LIMITS.storedOutputChars);
    return { text: shortenOutput(kept, showing.limit, showing.id), whole: kept };
  };
  if (isJson(whole)) return exact();
  const condensed = condense(whole, showing.limit);
  if (condensed.kind === "diff") return exact();
  const isShort = whole.length <= Math.min(SHORT_CHARS, showing.limit);
  return { text: isShort ? whole : show(whole, condensed, showing), whole };
}

/** The failure lines of a stored output, in order from a character offset. */
export function listFailures(whole: string, offset: number, showing: Showing): string {
  const failures = condense(asOnScreen(whole), 0).lines.filter(
    (line) => isFailure(line) && line.at >= offset,
  );
  const { text, missing } = firstLines(failures, roomIn(showing));
  if (missing.length > 0) return `${text}\n${moreFailures(missing, showing.id)}`;
  return text || "[No failure lines.]";
}
