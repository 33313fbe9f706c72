import { buffer } from "node:stream/consumers";
import type { FileContent } from "@/engine/context/entry-messages";
import { LIMITS } from "@/engine/limits";
import { cleanText } from "@/engine/text/clean-text";
import type { Redactor } from "@/engine/text/redact";
import type { FilePart } from "@/engine/turn/entry";
import { attachmentKey } from "@/lib/attachments/save-attachment";
import type { UserRuntime } from "@/lib/runtime/caller";
import { detectEncoding, loadCodecs } from "@/lib/workspace/text-encoding";

/** What the strictest provider takes inline. */
const MEDIA_BYTES = 5 * 1024 * 1024;
const MEDIA = /^image\/(?!svg)|^application\/pdf$/;

/** A picture or PDF as bytes, and a short text whole. The model opens anything else with its tools. */
export async function readForModel(
  { runtime, userId }: UserRuntime,
  { attachmentId, mediaType, size }: FilePart,
  redact: Redactor,
): Promise<FileContent | undefined> {
  const isMedia = MEDIA.test(mediaType);
  if (size > (isMedia ? MEDIA_BYTES : LIMITS.pageOutputChars)) return undefined;
  const stored = await runtime.storage.open(attachmentKey(userId, attachmentId));
  if (!stored) return undefined;
  const bytes = await buffer(stored);
  if (isMedia) return bytes;
  const encoding = detectEncoding(bytes);
  return encoding && cleanText(redact((await loadCodecs()).decode(bytes, encoding)));
}
