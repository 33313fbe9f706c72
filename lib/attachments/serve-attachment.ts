import { findAttachment } from "@/db/stores/attachments";
import { notFound } from "@/engine/errors";
import { toWebStream } from "@/lib/http/web-stream";
import type { UserRuntime } from "@/lib/runtime/caller";
import { attachmentKey } from "./save-attachment";

/** Raster images run no script. Everything else is a download. */
const SHOWN_INLINE = /^image\/(png|apng|jpeg|gif|webp|avif|bmp|heic|heif)$/;

export async function serveAttachment(user: UserRuntime, id: string): Promise<Response> {
  const attachment = await findAttachment(user, id);
  const content = attachment && (await user.runtime.storage.open(attachmentKey(user.userId, attachment.id)));
  if (!attachment || !content) throw notFound("attachment");
  const { mediaType, filename, size } = attachment;
  return new Response(toWebStream(content), {
    headers: {
      "content-type": mediaType,
      "content-length": `${size}`,
      "content-disposition": `${SHOWN_INLINE.test(mediaType) ? "inline" : "attachment"}; ${nameParameters(filename)}`,
      "x-content-type-options": "nosniff",
      "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
      "cross-origin-resource-policy": "same-origin",
      "cache-control": "private, max-age=3600",
      vary: "cookie, authorization",
    },
  });
}

/** RFC 6266: a plain name for old clients, and the real one. */
function nameParameters(filename: string): string {
  const plain = filename.replace(/[^\w .()-]/gu, "_");
  const encoded = encodeURIComponent(filename).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `filename="${plain}"; filename*=UTF-8''${encoded}`;
}
