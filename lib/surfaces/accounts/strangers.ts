import { HOUR_MS } from "@/engine/calendar";
import type { HeardMessage } from "@/engine/surfaces/message";
import { createRateLimiter } from "@/lib/http/rate-limiter";
import { dismiss, type Visit } from "../inbox/visit";

const HOW_TO_LINK =
  "This is a private agent. If you have an account with it, get a code under Account → Chat apps, and send `/start CODE` here.";

export type Doorman = ReturnType<typeof createDoorman>;

/** Answers accounts that are not linked, but so seldom that they cannot use up the bot's rate limit. */
export function createDoorman() {
  const hints = createRateLimiter(1, HOUR_MS);
  const commands = createRateLimiter(10, HOUR_MS);

  function turnAway(visit: Visit<HeardMessage>, text = HOW_TO_LINK): Promise<void> {
    const { from, text: said, place } = visit.heard;
    const limiter = place.ticket || said.startsWith("/") ? commands : hints;
    const mayAnswer = limiter.waitFor(from.id) === 0;
    limiter.count(from.id);
    visit.station.note("stranger");
    return dismiss(visit, mayAnswer ? text : undefined);
  }

  return { turnAway };
}
