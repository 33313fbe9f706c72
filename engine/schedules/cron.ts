// biome-ignore-all lint/style/noRestrictedGlobals: arithmetic on given instants, which reads no clock

import { Cron, CronPattern } from "croner";
import { LRUCache } from "lru-cache";
import { messageOf } from "@/engine/errors";
import { instantOf, wallClock } from "@/engine/time-zone";
import { SCHEDULE_LIMITS } from "./schedule";

const NICKNAMES: Record<string, string> = {
  "@hourly": "0 * * * *",
  "@daily": "0 0 * * *",
  "@midnight": "0 0 * * *",
  "@weekly": "0 0 * * 0",
  "@monthly": "0 0 1 * *",
  "@yearly": "0 0 1 1 *",
  "@annually": "0 0 1 1 *",
};

export function tidyCron(line: string): string {
  const tidy = line.trim().replace(/\s+/g, " ");
  return tidy.startsWith("@") ? (NICKNAMES[tidy.toLowerCase()] ?? tidy) : tidy;
}

// Croner takes far longer to read a line than to follow it.
const patterns = new LRUCache<string, CronPattern>({ max: 50, memoMethod: (line) => new CronPattern(line) });
const crons = new LRUCache<string, Cron>({ max: 50 });

/** Without a zone, it is read in UTC. */
function firstAfter(line: string, after: number, timezone?: string): number | undefined {
  const key = `${timezone} ${line}`;
  const cron = crons.get(key) ?? new Cron(line, timezone ? { timezone } : { utcOffset: 0 });
  crons.set(key, cron);
  return cron.nextRun(new Date(after))?.getTime();
}

const chosen = (flags: number[], first = 0) => flags.flatMap((flag, at) => (flag ? at + first : []));

/** The values that each field allows. */
export function cronValues(line: string) {
  const { minute, hour, day, month, dayOfWeek } = patterns.memo(line);
  return {
    minutes: chosen(minute),
    hours: chosen(hour),
    days: chosen(day, 1),
    months: chosen(month, 1),
    weekdays: chosen(dayOfWeek),
  };
}

/** What is wrong with a tidy line, if anything. */
export function cronProblem(line: string): string | undefined {
  // Croner would take a sixth field for seconds, and a line with a colon for a date.
  if (!/^([\w*?/,#+-]+ ){4}[\w*?/,#+-]+$/.test(line))
    return "must have five fields (minute, hour, day, month, weekday), such as 0 8 * * 1-5";
  try {
    return firstAfter(line, 0) === undefined ? "names a day that never comes" : undefined;
  } catch (error) {
    return `is not a cron line: ${messageOf(error).replace(/^CronPattern: /, "")}`;
  }
}

export function paceProblem(line: string): string | undefined {
  const { leastMinutes } = SCHEDULE_LIMITS;
  const times = cronValues(line).minutes.length;
  if (times <= 60 / leastMinutes) return undefined;
  return `would run ${times} times in an hour, and the most is ${60 / leastMinutes} (every ${leastMinutes} minutes)`;
}

/**
 * The first run after an instant. A time that the clocks skip runs as they land, and one that they repeat runs the first
 * time. A line for every hour keeps its pace through both instead.
 */
export function nextCronRun(line: string, zone: string, after: number): number | undefined {
  if (cronValues(line).hours.length === 24) return firstAfter(line, after, zone);
  // Given the zone, croner would skip or double a time that a step names, and skip one in a gap that ends at midnight.
  for (
    let wall = firstAfter(line, wallClock(after, zone));
    wall !== undefined;
    wall = firstAfter(line, wall)
  ) {
    const instant = instantOf(wall, zone);
    if (instant > after) return instant;
  }
  return undefined;
}

/** `first` and those that follow it, `count` in all or as many as there are. */
export function runsFrom(
  first: number | undefined,
  next: (after: number) => number | undefined,
  count: number,
) {
  const runs: number[] = [];
  for (let run = first; run !== undefined && runs.length < count; run = next(run)) runs.push(run);
  return runs;
}
