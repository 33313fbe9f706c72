import { isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
import type { Entry, ZipFile } from "yauzl";
import { AppError, isAppError } from "@/engine/errors";
import { containedPath, isClutter } from "./entry-path";

export interface ZipLimits {
  entries: number;
  unpackedBytes: number;
}

interface ZippedFile {
  /** Relative, with plain slashes, and never leading out. */
  path: string;
  /** Unpacked. `read` fails as soon as it finds that the archive lied about it. */
  size: number;
  read(): AsyncGenerator<Uint8Array>;
}

export interface OpenZip {
  /** In the archive's order, without folders and without what macOS adds. */
  files: ZippedFile[];
  close(): void;
}

const MB = 1024 * 1024;
const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** Whether a file that starts with these bytes is a zip, an empty one included. */
export const isZip = (start: Uint8Array) =>
  start[0] === 0x50 && start[1] === 0x4b && (start[2] === 3 || start[2] === 5) && start[3] === start[2] + 1;

/** Checks the whole table of contents before it hands out any file, so that a refusal comes before anything is stored. */
export async function openZip(pathOrBytes: string | Buffer, limits: ZipLimits): Promise<OpenZip> {
  const { default: yauzl } = await import("yauzl");
  const options = { autoClose: false, decodeStrings: false, validateEntrySizes: true };
  const opening =
    typeof pathOrBytes === "string"
      ? yauzl.openPromise(pathOrBytes, options)
      : yauzl.fromBufferPromise(pathOrBytes, options);
  const zip = await opening.catch((error: unknown) => {
    throw explained(error);
  });
  // macOS writes names in UTF-8 without saying so.
  const nameOf = ({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry) =>
    isUtf8(fileNameRaw)
      ? fileNameRaw.toString()
      : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  try {
    return { files: await listFiles(zip, nameOf, limits), close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw explained(error);
  }
}

async function listFiles(zip: ZipFile, nameOf: (entry: Entry) => string, limits: ZipLimits) {
  if (zip.entryCount > limits.entries) {
    throw new AppError("too_large", `An archive may hold ${limits.entries.toLocaleString("en")} entries.`);
  }
  const files: ZippedFile[] = [];
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    const path = checkedPath(name, entry);
    unpacked += entry.uncompressedSize;
    if (unpacked > limits.unpackedBytes) {
      throw new AppError("too_large", `An archive may unpack to ${sizeInWords(limits.unpackedBytes)}.`);
    }
    if (path === "" || /[/\\]$/.test(name) || isClutter(path)) continue;
    files.push({ path, size: entry.uncompressedSize, read: () => contentOf(zip, entry, path) });
  }
  return files;
}

function checkedPath(name: string, entry: Entry): string {
  const refusal = (reason: string) =>
    new AppError("invalid", `The archive was refused: ${JSON.stringify(name.slice(0, 120))} ${reason}.`);
  const path = containedPath(name);
  if (path === undefined) throw refusal("leads out of the archive's folder");
  if (((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK) {
    throw refusal("is a link. Zip the files themselves");
  }
  if (entry.isEncrypted()) throw refusal("is locked with a password. Zip it again without one");
  if (!entry.canDecodeFileData()) throw refusal("is packed in an unusual way. Zip it again with Deflate");
  return path;
}

/** yauzl stops at the first byte past the stated size, which makes the limit one on real bytes. It checks no checksum. */
async function* contentOf(zip: ZipFile, entry: Entry, path: string): AsyncGenerator<Uint8Array> {
  let checksum = 0;
  try {
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch {
    throw damaged(path);
  }
  if (checksum !== entry.crc32) throw damaged(path);
}

const damaged = (path: string) =>
  new AppError("invalid", `The archive is damaged at ${JSON.stringify(path)}. Download or zip it again.`);

function explained(error: unknown): unknown {
  const isFromDisk = error instanceof Error && "syscall" in error;
  if (isAppError(error) || isFromDisk) return error;
  return new AppError("invalid", "The zip is cut off or damaged. Download or zip it again.");
}

const sizeInWords = (bytes: number) =>
  bytes >= 1024 * MB ? `${bytes / (1024 * MB)} GB` : `${Number((bytes / MB).toPrecision(3))} MB`;
