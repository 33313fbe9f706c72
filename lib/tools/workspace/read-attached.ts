import { buffer } from "node:stream/consumers";
import { AppError } from "@/engine/errors";
import { FILE_LIMITS } from "@/engine/files/limits";
import { attachmentKey } from "@/lib/attachments/save-attachment";
import { kindByType } from "@/lib/documents/document-kind";
import { type Reading, readDocument, TOO_LARGE } from "@/lib/documents/read-document";
import { detectEncoding, loadCodecs } from "@/lib/workspace/text-encoding";
import { displayPath } from "@/lib/workspace/workspace-path";
import { defineTool } from "../context";
import { readingTool, resultOf } from "./read-file";

async function asText(bytes: Buffer): Promise<Reading> {
  const encoding = detectEncoding(bytes);
  if (!encoding) return { as: "unread", why: "is not text, a document or a picture." };
  return { as: "text", text: (await loadCodecs()).decode(bytes, encoding) };
}

/**
 * `read_file` where the workspace is not permitted. It reads a file as it was sent, since the copy in the
 * workspace may have been changed elsewhere.
 */
export const readAttached = defineTool({
  ...readingTool,
  description:
    "Read a file that was attached in this conversation, by its path, optionally `limit` lines from line `offset` " +
    "(the first is 1). The rest of the workspace is closed here.",
  capability: "core",

  async run(input, { user, signal, attachments }) {
    const file = (await attachments()).findLast(({ path }) => displayPath(path) === displayPath(input.path));
    const stored = file && (await user.runtime.storage.open(attachmentKey(user.userId, file.attachmentId)));
    if (!file || !stored)
      throw new AppError("forbidden", "Only files that were attached in this conversation can be read here.");
    const bytes = await buffer(stored);
    if (bytes.length > FILE_LIMITS.documentBytes) return resultOf(TOO_LARGE, input, user);
    const kind = kindByType(file.mediaType, file.filename);
    return resultOf(await (kind ? readDocument(kind, bytes, signal) : asText(bytes)), input, user);
  },
});
