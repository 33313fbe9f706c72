import { randomBytes } from "node:crypto";
import { sha256 } from "@/lib/secrets/digest";

const RECOVERY_CODES = 10;
/** Crockford's, which has no I, L, O or U. Sixteen of them are 80 bits. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const RECOVERY_CHARS = 16;

/** As it was meant, however it was spaced, capitalised or misread. */
const tidyCode = (typed: string) =>
  typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\da-z]/g, "")
    .replace(/o/g, "0")
    .replace(/[il]/g, "1");

export const isRecoveryCode = (typed: string) => tidyCode(typed).length === RECOVERY_CHARS;

export const hashOfRecoveryCode = (typed: string) => sha256(tidyCode(typed));

export const newRecoveryCodes = (): string[] =>
  Array.from({ length: RECOVERY_CODES }, () =>
    Array.from(randomBytes(RECOVERY_CHARS), (byte) => ALPHABET[byte % ALPHABET.length])
      .join("")
      .replace(/(.{4})(?=.)/g, "$1-"),
  );

/** Six digits of SHA-1 each 30 s, which is all that every authenticator app can do. */
export async function newAuthenticator(label: string) {
  const [{ TOTP }, { encode }] = await Promise.all([import("otpauth"), import("uqr")]);
  const totp = new TOTP({ issuer: "a0p", label });
  const uri = totp.toString();
  const { size, data } = encode(uri, { border: 4, ecc: "M" });
  const path = data
    .flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  return { secret: totp.secret.base32, uri, qr: { size, path } };
}

/** The 30 s step whose code this is, from the one before `now` to the one after. */
export async function stepOfCode(secret: string, typed: string, now: number): Promise<number | undefined> {
  const { TOTP } = await import("otpauth");
  const totp = new TOTP({ secret });
  const offset = totp.validate({ token: tidyCode(typed), timestamp: now, window: 1 });
  return offset === null ? undefined : totp.counter({ timestamp: now }) + offset;
}
