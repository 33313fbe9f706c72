import { unescape as decodePercents } from "node:querystring";
import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { SOURCE_LIMITS } from "@/engine/transcripts/views";
import { isZip, openZip } from "@/lib/archive/read-zip";
import type { FetchedPage } from "@/lib/network/network-door";
import type { UserRuntime } from "@/lib/runtime/caller";
import { importInto } from "./files";
import { BY_USER, requireSource } from "./sources";

const ACCEPT = "application/json, application/x-ndjson, application/zip, text/plain, */*;q=0.5";
const A_WEB_PAGE =
  "That address gives a web page, not a transcript, so nothing was imported. Use the address of the file itself, such as a “raw” link. For a chat that was shared as a page, export it and import the file.";

/** Servers also call JSON a web page, and a web page plain text. */
function isWebPage({ contentType, body }: FetchedPage): boolean {
  // Without its byte-order mark and its zeros, UTF-16 begins as UTF-8 does.
  const start = new TextDecoder()
    .decode(body.subarray(0, 1024))
    .replace(/[\0\uFFFD]/g, "")
    .trimStart();
  if (/^<(?:!--|(?:!doctype html|html|head|body)\b)/i.test(start)) return true;
  return /^(?:text\/html|application\/xhtml)/i.test(contentType) && !/^(?:[[{]|PK)/.test(start);
}

/** From the address that was asked for: where it redirects to is the site's choice. */
const filenameOf = (url: string) =>
  decodePercents(new URL(url).pathname.split("/").findLast(Boolean) ?? "") || "transcript";

/** An upload may unpack to gigabytes. A site must not be able to fill the database with one small zip. */
async function refuseIfVast(body: Uint8Array): Promise<void> {
  if (!isZip(body)) return;
  const limits = { ...LIMITS.importArchive, unpackedBytes: SOURCE_LIMITS.fetchedUnpackedBytes };
  (await openZip(Buffer.from(body), limits)).close();
}

/** Imports what a public address gives, as outside content. */
export async function fetchTranscript(
  user: UserRuntime,
  { url, slug, filename }: { url: string; slug: string; filename?: string },
  { signal, by = BY_USER }: { signal?: AbortSignal; by?: typeof BY_USER } = {},
): Promise<{ id: string }> {
  await requireSource(user, slug);
  const maxBytes = SOURCE_LIMITS.fetchedBytes;
  const page = await user.runtime.network.fetchPage(url, { headers: { accept: ACCEPT }, signal, maxBytes });
  if (page.status >= 300)
    throw new AppError("upstream", `The site answered with HTTP ${page.status}, so nothing was imported.`);
  if (isWebPage(page)) throw new AppError("invalid", A_WEB_PAGE);
  if (page.truncated) {
    const most = `${maxBytes / 1024 ** 2} MB`;
    throw new AppError(
      "too_large",
      `A fetched transcript may be at most ${most}. Download it, and import the file.`,
    );
  }
  await refuseIfVast(page.body);
  const file = { filename: filename?.trim() || filenameOf(url), content: page.body };
  return importInto(user, slug, [file], { fetched: true, by });
}
