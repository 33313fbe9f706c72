import { isAppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { isZip, openZip } from "@/lib/archive/read-zip";
import { isJsonName, isToolOutput } from "./file-names";
import type { ByteSource, Found, HistoryFile } from "./history-file";
import { readSource } from "./read-source";
import { isUnknownFormat, unknownFormat } from "./refusals";

const EXPORT_NAME = /(?:^|\/)conversations(?:[-_ ]?\d+)?\.json$/i;
/** What was attached to a ChatGPT conversation, or came with a skill, may look like a conversation. */
const BESIDE_EXPORT = /(?:^|\/)(?:file[-_][^/]*$|skills\/)/;
const TEXT_NAME = /\.(?:txt|md|markdown)$/i;

export type HistoryItem = Found & {
  /** The file that it is in, which is one of the archive's if there is one. */
  filename: string;
  /** How much has been read, from 0 to 1. */
  progress: number;
};

const noConversations = () =>
  unknownFormat("This archive holds no conversations. If it holds another archive, send that one.");

async function isArchive(file: HistoryFile): Promise<boolean> {
  for await (const start of file.open()) return isZip(start);
  return false;
}

/** The files to read. Throws if an archive is damaged, is past its limits, or holds nothing that might do. */
export async function openSources(file: HistoryFile) {
  if (!(await isArchive(file))) return { sources: [file as ByteSource], inArchive: false, close() {} };
  const { files, close } = await openZip(file.pathOrBytes, LIMITS.importArchive);
  // The texts in an export are attachments, or the same conversations again.
  const isExport = files.some(({ path }) => EXPORT_NAME.test(path));
  const sources = files
    .filter(({ path }) => !isToolOutput(path))
    .filter(({ path }) =>
      isJsonName(path) ? !(isExport && BESIDE_EXPORT.test(path)) : !isExport && TEXT_NAME.test(path),
    )
    .map(({ path, size, read }): ByteSource => ({ name: path, size, open: read }));
  if (sources.length > 0) return { sources, inArchive: true, close };
  close();
  throw noConversations();
}

function watched(source: ByteSource, onChunk: (bytesRead: number) => void): ByteSource {
  async function* open() {
    let bytes = 0;
    for await (const chunk of source.open()) {
      bytes += chunk.length;
      onChunk(bytes);
      yield chunk;
    }
  }
  return { ...source, open };
}

/** One of an archive's files fails alone, and one that holds no conversations is passed over. */
async function* inArchiveAs(name: string, items: AsyncIterable<Found>): AsyncGenerator<Found> {
  try {
    for await (const found of items)
      yield "problem" in found
        ? { problem: { ...found.problem, what: `${found.problem.what} (${name})` } }
        : found;
  } catch (error) {
    if (!isAppError(error)) throw error;
    if (!isUnknownFormat(error)) yield { problem: { kind: "failed", what: name, reason: error.message } };
  }
}

/**
 * Every conversation of a file or an archive, and every problem, always in the same order. It stores nothing, and holds
 * about one conversation at a time. A file that is refused as a whole throws an `AppError` before its first item.
 * `beforeChunk` may throw to stop it, since a long stretch of a file can give no item.
 */
export async function* readHistory(file: HistoryFile, beforeChunk = () => {}): AsyncGenerator<HistoryItem> {
  const { sources, inArchive, close } = await openSources(file);
  const total = sources.reduce((sum, { size }) => sum + size, 0) || 1;
  let [before, read, foundAny] = [0, 0, false];
  try {
    for (const each of sources) {
      const source = watched(each, beforeChunk);
      const counted = watched(source, (bytes) => {
        read = before + bytes;
      });
      const items = readSource(source, { inArchive, counted });
      for await (const found of inArchive ? inArchiveAs(each.name, items) : items) {
        foundAny = true;
        yield { ...found, filename: each.name, progress: read / total };
      }
      before += each.size;
    }
  } finally {
    close();
  }
  if (!foundAny) throw noConversations();
}
