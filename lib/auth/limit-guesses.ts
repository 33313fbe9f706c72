import ipaddr from "ipaddr.js";
import { LIMITS } from "@/engine/limits";
import type { Runtime } from "@/lib/runtime/runtime";
import { takeTries } from "./tries";

const WINDOW = { limit: LIMITS.failedSignIns, seconds: LIMITS.failedSignInWindowMs / 1000 };

/** Whose guesses count together. One IPv6 subscriber has a whole /64 to choose from. */
export function guessSource(headers: Headers, { serverless } = { serverless: false }): string {
  // Each is trusted only where something in front overwrites it: Vercel's edge, or a0p's own HTTP server.
  const address = headers.get(serverless ? "x-real-ip" : "x-a0p-client-address") ?? "";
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
  runtime: Runtime,
  headers: Headers,
  isRight: () => Promise<boolean>,
): Promise<boolean> {
  const of = `failed sign-ins in ${WINDOW.seconds / 60} minutes from one address`;
  const giveBack = await takeTries(runtime, { ...WINDOW, source: guessSource(headers, runtime.config), of });
  const right = await isRight();
  if (right) await giveBack();
  return right;
}
