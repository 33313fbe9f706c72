import { randomInt } from "node:crypto";
import { saveLinkCode } from "@/db/stores/surface-links";
import type { UserRuntime } from "@/lib/runtime/caller";
import { sha256 } from "@/lib/secrets/digest";

/** None can be taken for another. Twelve are 59 bits, which no app's rate limit lets anybody guess. */
const LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
const LENGTH = 12;

/** A phone may change the case, and a person may type it in groups. */
export const digestOfCode = (code: string) => sha256(code.toUpperCase().replace(/[^A-Z\d]/g, ""));

/** Whoever sends `/start CODE` to a bot in time is linked to this user. */
export async function createLinkCode(user: UserRuntime): Promise<{ code: string; expiresAt: string }> {
  const code = Array.from({ length: LENGTH }, () => LETTERS[randomInt(LETTERS.length)]).join("");
  const expiresAt = await user.change((change) => saveLinkCode(change, digestOfCode(code)));
  return { code, expiresAt: expiresAt.toISOString() };
}
