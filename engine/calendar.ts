// biome-ignore-all lint/style/noRestrictedGlobals: arithmetic on given dates, which reads no clock

export const HOUR_MS = 3_600_000;

/** Days are UTC's, written as YYYY-MM-DD. */
export const DAY_MS = 86_400_000;

export const addDays = (day: string, days: number) =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

export const daysBetween = (from: string, to: string) =>
  Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);

export const firstOfMonth = (day: string) => `${day.slice(0, 8)}01`;

export const firstOfNextMonth = (day: string) => firstOfMonth(addDays(firstOfMonth(day), 31));

/** NaN unless both are dates. */
export const msBetween = (from: string, to: string) => Date.parse(to) - Date.parse(from);

/** An ISO 8601 instant in milliseconds since 1970. */
export const millisOf = (instant: string) => Date.parse(instant);

/** Of milliseconds since 1970. */
export const dayOf = (at: number) => new Date(at).toISOString().slice(0, 10);
