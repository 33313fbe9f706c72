import { Readable } from "node:stream";
import type { Part } from "@vercel/blob";
import { AppError, messageOf } from "@/engine/errors";
import { inChunks } from "../in-chunks";
import type { Content } from "../storage";
import type { BlobSettings } from "./blob-settings";

type Sdk = typeof import("@vercel/blob");

/** Content is sent from memory, part by part, since the SDK cannot send a stream a second time. */
const PART_BYTES = 8 * 1024 * 1024;
/** The SDK alone would go on trying for a quarter of an hour. */
const PATIENCE_MS = 60_000;
const DELETED_AT_ONCE = 100;

const pathnameOf = (name: string) => `a0p/${name}`;

const failed = (reason: string) =>
  new AppError("unavailable", `File storage failed: ${reason.replace(/^Vercel Blob: /, "")}`);

export type BlobStore = ReturnType<typeof openBlobStore>;

/** The one place that calls Vercel Blob. Everything in it is private. */
export function openBlobStore({ token, isEmulated }: BlobSettings) {
  async function call<T>(
    use: (sdk: Sdk, options: { token: string; access: "private"; abortSignal: AbortSignal }) => Promise<T>,
  ): Promise<T> {
    const sdk = await import("@vercel/blob");
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    try {
      return await new Promise<T>((resolve, reject) => {
        patience.signal.addEventListener("abort", () => reject(new Error("It did not answer in time.")));
        use(sdk, { token, access: "private", abortSignal: patience.signal }).then(resolve, reject);
      });
    } catch (error) {
      throw failed(messageOf(error));
    } finally {
      clearTimeout(timer);
    }
  }

  async function* bytesOf(stream: ReadableStream<Uint8Array>) {
    try {
      yield* stream;
    } catch {
      throw failed("A download broke off.");
    }
  }

  return {
    async put(name: string, content: Content): Promise<void> {
      const pathname = pathnameOf(name);
      // A try whose answer was lost may have written it already.
      const how = { allowOverwrite: true, addRandomSuffix: false, contentType: "application/octet-stream" };
      let upload: { key: string; uploadId: string } | undefined;
      const parts: Part[] = [];
      for await (const { bytes, isLast } of inChunks(content, PART_BYTES)) {
        if (isLast && !upload)
          return void (await call((sdk, at) => sdk.put(pathname, bytes, { ...at, ...how })));
        upload ??= await call((sdk, at) => sdk.createMultipartUpload(pathname, { ...at, ...how }));
        const part = { ...how, ...upload, partNumber: parts.length + 1 };
        parts.push(await call((sdk, at) => sdk.uploadPart(pathname, bytes, { ...at, ...part })));
        if (isLast) await call((sdk, at) => sdk.completeMultipartUpload(pathname, parts, { ...at, ...part }));
      }
    },

    /** Undefined if there is none. `fresh` is for a blob that is written more than once: it passes Vercel's cache. */
    async open(name: string, { fresh = false } = {}): Promise<Readable | undefined> {
      const found = await call(async (sdk, at) => {
        try {
          // From a pathname the SDK makes an address at Vercel, wherever it has been pointed.
          const address = isEmulated ? (await sdk.head(pathnameOf(name), at)).url : pathnameOf(name);
          return await sdk.get(address, { ...at, useCache: !fresh });
        } catch (error) {
          if (!(error instanceof sdk.BlobNotFoundError)) throw error;
        }
      });
      return found?.stream ? Readable.from(bytesOf(found.stream), { objectMode: false }) : undefined;
    },

    async remove(names: string[]): Promise<void> {
      for (let from = 0; from < names.length; from += DELETED_AT_ONCE)
        await call((sdk, at) => sdk.del(names.slice(from, from + DELETED_AT_ONCE).map(pathnameOf), at));
    },

    /** A token with which a browser can write this one blob, and do nothing else. */
    async permitUpload(name: string, size: number, validUntil: number) {
      const { generateClientTokenFromReadWriteToken: sign } = await import("@vercel/blob/client");
      const pathname = pathnameOf(name);
      // A limit of 0 may be taken for none.
      const limits = { maximumSizeInBytes: Math.max(1, size), addRandomSuffix: false, allowOverwrite: false };
      return { pathname, token: await sign({ token, pathname, validUntil, ...limits }) };
    },
  };
}
