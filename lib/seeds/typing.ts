import { randomBytes } from "node:crypto";
import { AppError } from "@/engine/errors";
import type { Typing } from "@/engine/seeds/lines";
import { type Line, roomOf, SEED_LIMITS, type Seed, summaryOf } from "@/engine/seeds/seed";

export const typingNow = (): Typing => ({ newId: () => randomBytes(6).toString("hex"), at: Date.now() });

/** Refuses a summary that is too long. Cutting it would lose the user's words unseen. */
export function requireRoom(seed: Pick<Seed, "pinned">, lines: readonly Line[], field: string): void {
  const { length } = summaryOf(lines);
  if (length <= roomOf(seed)) return;
  const remedy = seed.pinned
    ? "Shorten it."
    : `Shorten it, or pin the seed, which then holds ${SEED_LIMITS.pinnedSummary}.`;
  throw new AppError(
    "invalid",
    `${field}: has ${length} characters, and this seed holds ${roomOf(seed)}. ${remedy}`,
  );
}
