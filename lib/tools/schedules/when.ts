import { z } from "zod";
import type { TriggerSpec } from "@/engine/schedules/schedule";
import { counted } from "@/engine/text/counted";
import { fromLocalTime, MINUTE_MS } from "@/engine/time-zone";
import { triggerOf } from "@/lib/schedules/triggers";
import { cronLine, zoneName } from "@/lib/schedules/triggers/cron";
import type { Moment } from "@/lib/schedules/triggers/trigger";

const YEAR_MINUTES = 366 * 24 * 60;
const LOCAL = "must be a date and time on the user's clock with no offset, such as 2027-01-04T08:00";

export const whenFields = {
  inMinutes: z.number().min(1).max(YEAR_MINUTES).optional().describe("Once, this many minutes from now"),
  at: z.iso
    .datetime({ local: true, error: LOCAL })
    .refine((at) => !at.endsWith("Z"), LOCAL)
    .optional()
    .describe("Once, on the user's own clock, such as 2027-01-04T08:00. get_time tells today's date there"),
  cron: cronLine.optional().describe("Again and again, on the user's own clock, such as 0 8 * * 1-5"),
  timezone: zoneName.optional().describe("Only if the user names another place's time"),
};

type When = z.output<z.ZodObject<typeof whenFields>>;

export const ONE_TIME = "Give exactly one of inMinutes, at and cron";

export const timesGiven = ({ inMinutes, at, cron }: When) =>
  [inMinutes, at, cron].filter((each) => each !== undefined).length;

export function triggerFor({ inMinutes = 0, at, cron, timezone }: When, { now, zone }: Moment): TriggerSpec {
  if (cron) return { kind: "cron", cron, timezone };
  const instant = at ? fromLocalTime(at, timezone ?? zone) : now + inMinutes * MINUTE_MS;
  return { kind: "once", at: new Date(instant).toISOString() };
}

/** For the approval card, which is written before the time of the answer is known. */
export function whenInWords(when: When, zone: string): string {
  if (when.inMinutes !== undefined) return `Once, ${counted(when.inMinutes, "minute")} after you allow it`;
  const clock = when.timezone ?? zone;
  const trigger = triggerFor(when, { now: 0, zone });
  return `${triggerOf(trigger).describe(trigger, clock)} (${clock} time)`;
}
