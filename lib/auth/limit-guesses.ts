import ipaddr from "ipaddr.js";
import { returnAttempt, takeAttempt } from "@/db/stores/sign-in-attempts";
import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import type { Runtime } from "@/lib/runtime/runtime";

const WINDOW = { limit: LIMITS.failedSignIns, seconds: LIMITS.failedSignInWindowMs / 1000 };

/** Whose guesses count together. One IPv6 subscriber has a whole /64 to choose from. */
export function guessSource(headers: Headers): string {
  const address = headers.get("x-a0p-client-address") ?? "";
  if (!ipaddr.isValid(address)) return "unknown";
  const parsed = ipaddr.process(address);
  return "parts" in parsed
    ? `${parsed.parts
        .slice(0, 4)
        .map((part) => part.toString(16))
        .join(":")}::/64`
    : parsed.toString();
}

/**
 * Limits wrong passwords by where they come from, never by account, so a stranger cannot lock anybody out.
 * A guess counts before it is checked, so that guesses sent together cannot all slip under the limit.
 */
export async function limitGuesses(
  { database: { db } }: Runtime,
  headers: Headers,
  isRight: () => Promise<boolean>,
): Promise<boolean> {
  const source = guessSource(headers);
  const wait = await takeAttempt(db, source, WINDOW);
  if (wait > 0) {
    const limit = `${WINDOW.limit} failed sign-ins in ${WINDOW.seconds / 60} minutes from one address`;
    throw new AppError(
      "rate_limited",
      `The limit is ${limit}. Try again in ${Math.ceil(wait / 60)} min.`,
      wait,
    );
  }
  const right = await isRight();
  if (right) await returnAttempt(db, source);
  return right;
}
