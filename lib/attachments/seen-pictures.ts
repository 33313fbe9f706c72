import { randomUUID } from "node:crypto";
import { DAY_MS } from "@/engine/calendar";
import { nameOf } from "@/engine/files/path-words";
import type { FilePart } from "@/engine/turn/entry";
import type { UserRuntime } from "@/lib/runtime/caller";
import { attachmentKey } from "./save-attachment";

const FOLDER = "seen";
const KEPT_MS = DAY_MS;

/** Keeps a picture that a tool has read, or a file that it sends, as it was then: for a day, on any instance. */
export async function keepSeenPicture(
  { runtime, userId }: UserRuntime,
  path: string,
  { bytes, mediaType }: { bytes: Buffer; mediaType: string },
): Promise<FilePart> {
  const attachmentId = `${FOLDER}/${runtime.clock.now()}-${randomUUID()}`;
  await runtime.storage.put(attachmentKey(userId, attachmentId), bytes);
  return { type: "file", attachmentId, filename: nameOf(path), mediaType, size: bytes.length, path };
}

export async function expireSeenPictures(
  { runtime: { storage }, userId }: UserRuntime,
  now: number,
): Promise<void> {
  const key = attachmentKey(userId, FOLDER);
  for (const name of await storage.names(key)) {
    if (now - Number.parseInt(name, 10) > KEPT_MS) await storage.remove(`${key}/${name}`);
  }
}
