import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";

/** One value of a file: an element of its list, an object that stands alone, or a line of JSON Lines. */
export type JsonPiece =
  | {
      /** Absent if it is too large to hold. It may not be valid JSON. */
      json?: string;
      /** Set in JSON Lines. */
      line?: number;
      /** The last line, with no line break after it. */
      unended?: boolean;
    }
  | "end of list";

/** Parsed, a tiny object takes far more memory than its text. */
const MOST_CONTAINERS = 1_000_000;
const WRAPPED_LIST = /"(?:conversations|chats)"\s*:\s*$/;
const WRAPPER_CHARS = 65_536;
/** DOS ends a file with 0x1A, and files that were joined have a byte-order mark between them. */
const isBlank = (code: number) => code <= 32 || code === 0xfeff;
const [QUOTE, COMMA, BACKSLASH, NEWLINE, RETURN] = [34, 44, 92, 10, 13];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];

const damaged = (how: string) => new AppError("invalid", `The JSON ${how}. Export or download it again.`);

/**
 * Cuts JSON or JSON Lines into pieces for `JSON.parse`, holding one at a time. It follows only strings and brackets,
 * so a piece with any other fault fails alone, and it is several times faster than a streaming parser.
 */
export class JsonSplitter {
  private depth = 0;
  /** Pieces lie at this depth: 0 outside a list, 1 in the file's own, 2 in one under `conversations`. */
  private floor = 0;
  private inString = false;
  private escaped = false;
  /** What remains of the object around a wrapped list is passed over. */
  private unwrapped = false;
  private line = 1;
  private afterReturn = false;
  private first = true;
  private open: { parts: string[]; chars: number; containers: number; line: number } | undefined;

  /** Unless `lines` says so at once, it is JSON Lines if it begins with an object on one line. */
  constructor(public lines = false) {}

  push(text: string): JsonPiece[] {
    const pieces: JsonPiece[] = [];
    const rest = this.lines ? 0 : this.scan(text, pieces);
    if (this.lines) this.splitLines(text, rest, pieces);
    return pieces;
  }

  end(): JsonPiece[] {
    if (!this.lines && (this.depth > 0 || this.inString)) throw damaged("is cut off before its end");
    return this.open ? [{ ...this.close(""), line: this.line, unended: true }] : [];
  }

  private keep(text: string): void {
    const { open } = this;
    if (!open) return;
    open.chars += text.length;
    if (open.chars > LIMITS.importValueChars) open.parts = [];
    else open.parts.push(text);
  }

  private close(text: string): { json?: string } {
    this.keep(text);
    const { open } = this;
    this.open = undefined;
    if (!open || open.chars > LIMITS.importValueChars) return {};
    const json = open.parts.join("");
    const containers = this.lines && json.length > MOST_CONTAINERS ? countOpenings(json) : open.containers;
    return containers > MOST_CONTAINERS ? {} : { json };
  }

  private begin() {
    this.open ??= { parts: [], chars: 0, containers: 0, line: this.line };
    return this.open;
  }

  private splitLines(text: string, from: number, pieces: JsonPiece[]): void {
    const lineEnd = /[\r\n]/g;
    for (let at = from; at < text.length; ) {
      const code = text.charCodeAt(at);
      const endsLine = code === RETURN || (code === NEWLINE && !this.afterReturn);
      this.afterReturn = !this.open && code === RETURN;
      if (!this.open && isBlank(code)) {
        if (endsLine) this.line++;
        at++;
        continue;
      }
      this.begin();
      lineEnd.lastIndex = at;
      const end = lineEnd.exec(text)?.index ?? -1;
      if (end >= 0) pieces.push({ ...this.close(text.slice(at, end)), line: this.line });
      else this.keep(text.slice(at));
      at = end < 0 ? text.length : end;
    }
  }

  /** Gives the index of the quote that ends the string, or the text's length. */
  private skipString(text: string, from: number): number {
    const start = this.escaped ? from + 1 : from;
    for (let at = start; ; ) {
      const quote = text.indexOf('"', at);
      const end = quote < 0 ? text.length : quote;
      let slashes = 0;
      while (end - slashes > start && text.charCodeAt(end - slashes - 1) === BACKSLASH) slashes++;
      this.escaped = quote < 0 && slashes % 2 === 1;
      this.inString = quote < 0;
      if (quote < 0 || slashes % 2 === 0) return end;
      at = quote + 1;
    }
  }

  private opensWrappedList(before: string): boolean {
    const { open } = this;
    if (!open || this.depth !== 1 || this.floor !== 0 || open.chars > WRAPPER_CHARS) return false;
    return WRAPPED_LIST.test((open.parts.join("") + before).slice(-100));
  }

  /** Gives where it stopped, which is before the end only if the file has turned out to be JSON Lines. */
  private scan(text: string, pieces: JsonPiece[]): number {
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      if (this.inString) {
        at = this.skipString(text, at);
        continue;
      }
      const code = text.charCodeAt(at);
      if (code === NEWLINE) this.line++;
      if (isBlank(code)) continue;
      const closes = code === CLOSE_LIST || code === CLOSE_OBJECT;

      if (this.floor > 0 && this.depth === this.floor && (closes || code === COMMA)) {
        if (code === CLOSE_OBJECT) throw damaged(`is damaged near line ${this.line}`);
        if (this.open) pieces.push(this.close(text.slice(start, at)));
        if (code === COMMA) continue;
        pieces.push("end of list");
        this.floor = 0;
        this.unwrapped = --this.depth > 0;
      } else if (code === OPEN_LIST && (this.depth === 0 || this.opensWrappedList(text.slice(start, at)))) {
        this.open = undefined;
        this.first = false;
        this.floor = ++this.depth;
      } else {
        if (this.depth === 0 && code !== OPEN_OBJECT) throw damaged(`is damaged near line ${this.line}`);
        if (!this.open) start = at;
        const open = this.unwrapped ? undefined : this.begin();
        if (code === QUOTE) this.inString = true;
        else if (code === OPEN_LIST || code === OPEN_OBJECT) {
          this.depth++;
          if (open) open.containers++;
        } else if (closes && --this.depth === 0) {
          this.unwrapped = false;
          if (!open) continue;
          const piece = this.close(text.slice(start, at + 1));
          this.lines = this.first && open.line === this.line;
          this.first = false;
          pieces.push(this.lines ? { ...piece, line: this.line } : piece);
          if (this.lines) return at + 1;
        }
      }
    }
    this.keep(text.slice(start));
    return text.length;
  }
}

function countOpenings(json: string): number {
  let count = 0;
  for (const bracket of "[{")
    for (let at = json.indexOf(bracket); at >= 0; at = json.indexOf(bracket, at + 1)) count++;
  return count;
}
