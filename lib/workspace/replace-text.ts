import { AppError } from "@/engine/errors";
import { fileError } from "./file-errors";
import { detectEncoding, loadCodecs } from "./text-encoding";

const LINE_BREAK = /\r\n|\r|\n/g;
export const MAX_EDIT_BYTES = 10 * 1024 * 1024;

interface Replacement {
  oldText: string;
  newText: string;
  all: boolean;
}

/** Edits text as `read_file` showed it. Every byte outside the matches stays as it was. */
export async function replaceText(bytes: Buffer, replacement: Replacement) {
  const encoding = detectEncoding(bytes);
  if (!encoding) throw fileError("BINARY");
  const codecs = await loadCodecs();
  const decode = (from: Buffer) => codecs.decode(from, encoding, { stripBOM: false });
  const before = decode(bytes);
  if (!codecs.encode(before, encoding).equals(bytes)) {
    throw new AppError(
      "invalid",
      `The file has bytes that are not ${encoding}, and an edit would damage them.`,
    );
  }
  const { text, count } = replaceIn(before, replacement);
  const edited = codecs.encode(text, encoding);
  if (decode(edited) !== text) {
    throw new AppError(
      "invalid",
      `The file is ${encoding}, which cannot hold new_text. write_file can save the whole file as UTF-8.`,
    );
  }
  return { bytes: edited, count };
}

function replaceIn(text: string, { oldText, newText, all }: Replacement) {
  const plain = text.replace(LINE_BREAK, "\n");
  const wanted = oldText.replace(LINE_BREAK, "\n");
  const starts: number[] = [];
  for (let at = plain.indexOf(wanted); at !== -1; at = plain.indexOf(wanted, at + wanted.length))
    starts.push(at);
  const [first] = starts;
  if (first === undefined) {
    throw new AppError(
      "invalid",
      "old_text is not in the file. Read it again and copy the text exactly, spaces too.",
    );
  }
  const second = plain.indexOf(wanted, first + 1);
  if (!all && second !== -1) {
    const [one, other] = [first, second].map((at) => plain.slice(0, at).split("\n").length);
    throw new AppError(
      "invalid",
      `old_text occurs ${Math.max(2, starts.length)} times, first on lines ${one} and ${other}. ` +
        "Include more of the text around it, or set replace_all.",
    );
  }
  if (text.length + starts.length * (newText.length - wanted.length) > 2 * MAX_EDIT_BYTES) {
    throw new AppError("too_large", "That edit would make the file too large. Use run_command.");
  }

  const inserted = newText.replace(LINE_BREAK, usualLineBreak(text));
  // Positions in `plain` only ever rise, so one walk finds them all in `text`.
  let position = 0;
  let plainPosition = 0;
  const advanceTo = (target: number) => {
    for (; plainPosition < target; plainPosition++) position += text.startsWith("\r\n", position) ? 2 : 1;
  };
  let result = "";
  for (const start of starts) {
    const from = position;
    advanceTo(start);
    result += text.slice(from, position) + inserted;
    advanceTo(start + wanted.length);
  }
  return { text: result + text.slice(position), count: starts.length };
}

function usualLineBreak(text: string): string {
  const breaks = text.slice(0, 100_000).match(LINE_BREAK) ?? [];
  const count = (kind: string) => breaks.filter((found) => found === kind).length;
  return ["\n", "\r\n", "\r"].reduce((best, kind) => (count(kind) > count(best) ? kind : best));
}
