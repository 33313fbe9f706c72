// biome-ignore-all lint/style/noRestrictedGlobals: arithmetic on given instants, which reads no clock
import { DAY_MS } from "./calendar";

export const MINUTE_MS = 60_000;

export const NOT_A_ZONE = "must be the name of a time zone, such as Europe/Berlin or UTC";

const offsetFormats = new Map<string, Intl.DateTimeFormat>();

function offsetFormat(timeZone: string): Intl.DateTimeFormat {
  // Names are the same in any case, and there are only so many.
  const name = timeZone.toLowerCase();
  const format =
    offsetFormats.get(name) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  offsetFormats.set(name, format);
  return format;
}

/** Whether this is an IANA zone's name. Newer engines also take an offset, which knows no clock changes. */
export function isTimeZone(name: string): boolean {
  try {
    return /^[A-Za-z][\w+/-]{1,63}$/.test(name) && !!offsetFormat(name);
  } catch {
    return false;
  }
}

function offsetAt(instant: number, zone: string): number {
  const [, sign, hours = 0, minutes = 0] =
    /GMT([+-])(\d+):(\d+)/.exec(offsetFormat(zone).format(instant)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
}

/** What the zone's clocks show at an instant, as the instant at which UTC's show the same. */
export const wallClock = (instant: number, zone: string) => instant + offsetAt(instant, zone);

/** The first instant at which the zone's clocks show this time, or have jumped past it. */
export function instantOf(wall: number, zone: string): number {
  const guesses = [wall - offsetAt(wall - DAY_MS, zone), wall - offsetAt(wall + DAY_MS, zone)];
  let instant = Math.min(...guesses);
  while (instant < Math.max(...guesses) && wallClock(instant, zone) < wall) instant += MINUTE_MS;
  return instant;
}

/** As YYYY-MM-DDTHH:MM. */
export const localTime = (instant: number, zone: string) =>
  new Date(wallClock(instant, zone)).toISOString().slice(0, 16);

/** The reverse of `localTime`. */
export const fromLocalTime = (local: string, zone: string) => instantOf(Date.parse(`${local}Z`), zone);

const WEEKDAYS = "Sun Mon Tue Wed Thu Fri Sat".split(" ");
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** Such as "4 Jan 2027". Not by Intl, whose wording differs between the server and browsers. */
export function dayInWords(instant: number, zone: string): string {
  const wall = new Date(wallClock(instant, zone));
  return `${wall.getUTCDate()} ${MONTHS[wall.getUTCMonth()]} ${wall.getUTCFullYear()}`;
}

/** Such as "Mon 4 Jan 2027, 08:00:30". */
export function secondInWords(instant: number, zone: string): string {
  const wall = new Date(wallClock(instant, zone));
  return `${WEEKDAYS[wall.getUTCDay()]} ${dayInWords(instant, zone)}, ${wall.toISOString().slice(-13, -5)}`;
}

/** Such as "Mon 4 Jan 2027, 08:00". */
export const momentInWords = (instant: number, zone: string) => secondInWords(instant, zone).slice(0, -3);
