import { hash, randomBytes } from "node:crypto";

export const sha256 = (content: string | Uint8Array): string => hash("sha256", content, "hex");

/** 256 random bits, safe in a URL. Too many to guess, so a plain SHA-256 is enough to store one. */
export const randomSecret = (): string => randomBytes(32).toString("base64url");
