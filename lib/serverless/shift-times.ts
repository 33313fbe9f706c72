/** Enough to store what was written, and for the cold start that the function's own clock does not see. */
const MARGIN_MS = 10_000;
/** A round begins only in this first share of a function's time, so that each has the rest in which to end. */
const BEGINS_WITHIN = 0.4;

export const shiftTimes = (functionMs: number) => ({
  windDownMs: functionMs * BEGINS_WITHIN,
  endMs: functionMs - Math.min(MARGIN_MS, functionMs / 5),
});
