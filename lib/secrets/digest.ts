import { hash, randomBytes } from "node:crypto";

export const sha256 = (text: string): string => hash("sha256", text, "hex");

/** 256 random bits, safe in a URL. Too many to guess, so a plain SHA-256 is enough to store one. */
export const randomSecret = (): string => randomBytes(32).toString("base64url");
