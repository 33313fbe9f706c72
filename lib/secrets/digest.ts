import { hash, randomBytes, timingSafeEqual } from "node:crypto";

export const sha256 = (content: string | Uint8Array): string => hash("sha256", content, "hex");

/** 256 random bits, safe in a URL. Too many to guess, so a plain SHA-256 is enough to store one. */
export const randomSecret = (): string => randomBytes(32).toString("base64url");

/** Takes the same time wherever they differ. Their digests are of one length, whatever was sent. */
export const isSameSecret = (given: string, expected: string): boolean =>
  timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(expected)));
