import { closeSync, existsSync, mkdtempSync, openSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";

/** A socket's path holds 103 bytes on macOS and 107 on Linux; this leaves room for its name. */
const LONGEST_FOLDER = 80;

/**
 * A path to `folder` that is short enough for the Unix sockets in it. It is valid until closed.
 * @param {string} folder
 * @returns {{ path: string, close(): void }}
 */
export function socketFolder(folder) {
  // PostgreSQL's own clients read a comma as a list of hosts.
  if (Buffer.byteLength(folder) <= LONGEST_FOLDER && !folder.includes(","))
    return { path: folder, close() {} };
  if (existsSync(`/proc/${process.pid}/fd`)) {
    const descriptor = openSync(folder, "r");
    return { path: `/proc/${process.pid}/fd/${descriptor}`, close: () => closeSync(descriptor) };
  }
  const parent = mkdtempSync("/tmp/a0p-");
  symlinkSync(folder, join(parent, "link"));
  return { path: join(parent, "link"), close: () => rmSync(parent, { recursive: true, force: true }) };
}
