import { AppError } from "@/engine/errors";
import { JsonSplitter } from "@/engine/import/split-json";
import { LIMITS } from "@/engine/limits";
import { stripTerminalCodes } from "@/engine/text/terminal-codes";
import { MARKDOWN_MARK } from "@/lib/export/markdown";
import { readPlainText } from "../formats/plain-text";
import { decodeText } from "./decode-text";
import { isJsonName, JSON_LINES_NAME } from "./file-names";
import type { ByteSource, Found } from "./history-file";
import { attempt, jsonPieces, readJson } from "./read-json";
import { emptyFile, TOO_LARGE, unknownFormat } from "./refusals";

const START_CHARS = 4096;
/** A short line takes far more memory than its text. */
const MOST_LINES = 500_000;
const LIKE_JSON = /^(?:\{\s*(?:["}]|$)|\[\s*(?:[{["\]]|$)|\[\s*(?:null|\d+)\s*,|\[\d+\]\s*$)/;
const LIKE_A_DOCUMENT = /^(?:%PDF-|\{\\rtf|<(?:!doctype|html|\?xml|svg)\b)/i;
const TEXT_NAME = /(?:\.(?:txt|text|md|markdown|log)|^[^.]*)$/i;

type Syntax = "json" | "json lines" | "text";

/** Throws if the start of the file shows that it cannot be imported. */
export async function syntaxOf({ name, open }: Pick<ByteSource, "name" | "open">): Promise<Syntax> {
  let start = "";
  for await (const chunk of decodeText(open())) {
    start = (start + chunk).trimStart();
    if (start.length >= START_CHARS) break;
  }
  if (!start) throw emptyFile();
  if (LIKE_A_DOCUMENT.test(start)) throw unknownFormat("This file is a document or a web page.");
  if (start.startsWith(MARKDOWN_MARK))
    throw unknownFormat("a0p's Markdown export is for reading. Import its JSON export.");
  // With a damaged first line, only the lines after it show what the file is.
  const hasRecords = /\n\{".*\}\s*$/m.test(start.slice(0, START_CHARS));
  if (JSON_LINES_NAME.test(name) && hasRecords && !/^[[{]\s*\n/.test(start)) return "json lines";
  const isNamedJson = isJsonName(name);
  if (isNamedJson ? /^[[{]/.test(start) : LIKE_JSON.test(start)) return "json";
  if (isNamedJson) throw unknownFormat("This file is not JSON, whatever its name says.");
  return "text";
}

/** Reads JSON to its end, and throws if it is cut off. JSON Lines may be, so they are not read. */
async function checkWhole(source: ByteSource): Promise<void> {
  const splitter = new JsonSplitter();
  for await (const _ of jsonPieces(decodeText(source.open()), splitter)) if (splitter.lines) return;
}

async function readText(source: ByteSource, needsLabels: boolean): Promise<Found> {
  let [text, lines] = ["", 0];
  for await (const chunk of decodeText(source.open())) {
    text += chunk;
    lines += chunk.split(/\r\n|[\r\n]/).length - 1;
    if (text.length > LIMITS.importValueChars || lines > MOST_LINES)
      throw new AppError("too_large", TOO_LARGE);
  }
  const { conversation, labelled } = readPlainText(stripTerminalCodes(text));
  if (!labelled && (needsLabels || !TEXT_NAME.test(source.name))) throw unknownFormat();
  return attempt(source.name, () => conversation);
}

interface Reading {
  /** In an archive, a text is a conversation only if it names its speakers. */
  inArchive: boolean;
  /** The same bytes, for the pass that finds the conversations. */
  counted: ByteSource;
}

/** The conversations of one file that is not an archive. A refusal comes before the first of them. */
export async function* readSource(
  source: ByteSource,
  { inArchive, counted }: Reading,
): AsyncGenerator<Found> {
  const syntax = await syntaxOf(source);
  if (syntax === "text") return yield await readText(counted, inArchive);
  if (syntax === "json") await checkWhole(source);
  yield* readJson(decodeText(counted.open()), syntax === "json lines");
}
