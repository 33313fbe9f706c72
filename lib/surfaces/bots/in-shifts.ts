import type { BotRow } from "@/db/stores/surface-bots";
import type { Setup } from "./setup";

export const NEEDS_WEBHOOK =
  "This host cannot keep a connection open. Set the bot up again, and choose the webhook.";

/** The app already knows where to call, so a shift need not tell it again. */
export const isRegistered = (setup: Setup, row: BotRow | undefined): boolean =>
  setup.inShifts === true && row?.setupDigest === setup.digest && row.state === "connected";

/** A serverless host holds a bot only to register it, or while there is something to handle or send. */
export function isWanted(setup: Setup, row: BotRow | undefined, hasWork: boolean): boolean {
  if (setup.mode !== "webhook") return false;
  if (row?.setupDigest !== setup.digest) return true;
  if (row.state === "connected") return hasWork;
  // One try in each shift.
  return row.state === "connecting" && (row.lapsed || row.problem === null);
}
