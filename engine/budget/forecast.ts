import { addDays, daysBetween, firstOfMonth, firstOfNextMonth } from "@/engine/calendar";

export const FORECAST_DAYS = 7;

export interface Forecast {
  dailyMicros: number;
  monthEndMicros: number;
  /** The day on which this pace reaches the limit, if that is still to come and in this month. */
  limitReachedOn: string | null;
}

interface Outlook {
  /** The days on which something was spent, oldest first: this month's, and at least the last seven. */
  days: readonly { day: string; micros: number }[];
  today: string;
  /** How much of today has passed, from 0 to 1. */
  elapsed: number;
  /** The first day on which the user spent anything. */
  firstDay: string;
  limitMicros: number;
}

/** Carries the pace of the last seven days, or of fewer for a newcomer, on to the month's end. */
export function forecast({ days, today, elapsed, firstDay, limitMicros }: Outlook): Forecast {
  const since = (from: string) =>
    days.reduce((sum, { day, micros }) => (day >= from ? sum + micros : sum), 0);
  const whole = Math.min(daysBetween(firstDay, today), FORECAST_DAYS);
  // One busy hour is not a day's pace.
  const dailyMicros = since(addDays(today, -whole)) / Math.max(whole + elapsed, 1);

  const spent = since(firstOfMonth(today));
  const monthEndMicros = Math.round(
    spent + dailyMicros * (daysBetween(today, firstOfNextMonth(today)) - elapsed),
  );
  const reaches = spent < limitMicros && monthEndMicros > limitMicros;
  const limitReachedOn = reaches
    ? addDays(today, Math.floor(elapsed + (limitMicros - spent) / dailyMicros))
    : null;
  return { dailyMicros: Math.round(dailyMicros), monthEndMicros, limitReachedOn };
}
