import type { Notice } from "@/engine/turn/chat-message";

const HALF_LIFE_MS = 30 * 60_000;
/** At this score S8 makes background work ask. A break reaches it again half an hour after its last burst. */
export const ASKING_RISK = 0.5;

/** The latest rhythm break. Only time and the user lower its risk. */
export interface RhythmBreak {
  /** Milliseconds since 1970. */
  beganAt: number;
  lastBurstAt: number;
  /** The names of the seeds that burst. */
  causes: string[];
  cleared?: boolean;
}

/** S8's risk score, in [0, 1]. */
export function riskAt(latest: RhythmBreak | undefined, now: number): number {
  if (!latest || latest.cleared) return 0;
  return 2 ** (-Math.max(now - latest.lastBurstAt, 0) / HALF_LIFE_MS);
}

/** A burst prolongs a break that is still in force, and otherwise begins one, of which the user is told. */
export function withBursts(latest: RhythmBreak | undefined, causes: string[], at: number) {
  const going = riskAt(latest, at) >= ASKING_RISK ? latest : undefined;
  const rhythmBreak: RhythmBreak = {
    beganAt: going?.beganAt ?? at,
    lastBurstAt: Math.max(at, going?.lastBurstAt ?? at),
    causes: [...new Set([...(going?.causes ?? []), ...causes])],
  };
  return { rhythmBreak, began: !going };
}

export const describeBurst = (causes: readonly string[]) =>
  `a burst of ${causes.join(" and ").toLowerCase()}, far beyond what is usual for you`;

export const breakNotice = ({ causes }: RhythmBreak): Notice => ({
  level: "hmmm",
  code: "rhythm_break",
  text:
    `There has been ${describeBurst(causes)}. Sub-agents and background runs ask first until half an hour after it, ` +
    "or until you clear it under Console → S17.",
});
