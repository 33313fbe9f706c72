import { addDays, firstOfMonth, firstOfNextMonth } from "@/engine/calendar";

/** Days that a query names. If it names no year, they are those of a leap year, and count in every year. */
export interface Period {
  first: string;
  last: string;
  everyYear: boolean;
  /** As the query has them. */
  words: string;
}

const ANY_YEAR = "2000";
/** People tell of a thing in the days after it. */
const TOLD_WITHIN_DAYS = 7;

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const DAY = "(\\d{1,2})(?:st|nd|rd|th)?\\b";
const NAMED = new RegExp(
  `\\b(?:${DAY} (?:of )?)?(${MONTHS.join("|")})\\b(?: ${DAY})?(?:,? ?(\\d{4})\\b)?`,
  "gi",
);
const ISO = /\b(\d{4})-(\d\d)(?:-(\d\d))?\b/;
const RELATIVE = /\b(?:today|yesterday|(?:last|this|past) (?:week|month))\b/i;
/** Before "may" or "march" alone, one of these shows that it is a month. */
const BEFORE_A_MONTH = /\b(?:in|of|during|since|last|early|late|mid|from|on)[ -]$/i;
/** From so many days ago until so many. A "last week" is meant loosely. */
const DAYS_AGO: Record<string, [number, number]> = {
  today: [0, 0],
  yesterday: [1, 1],
  week: [14, 0],
  month: [62, 0],
};

function periodOf(words: string, year: string | undefined, month: number, day: number): Period | undefined {
  if (month < 1 || month > 12 || day > 31 || (year && !/^(19|20)/.test(year))) return undefined;
  const start = `${year ?? ANY_YEAR}-${String(month).padStart(2, "0")}-01`;
  const first = day ? addDays(start, day - 2) : start;
  const last = addDays(day ? addDays(start, day) : firstOfNextMonth(start), TOLD_WITHIN_DAYS - 1);
  return { first, last, everyYear: !year, words };
}

/** The first date in a query: "on 7 May 2023", "in March", "2024-01-31", "yesterday". The words are English. */
export function findPeriod(query: string, today: string): Period | undefined {
  const iso = ISO.exec(query);
  if (iso) return periodOf(iso[0], iso[1], Number(iso[2]), Number(iso[3] ?? 0));
  for (const match of query.matchAll(NAMED)) {
    const [words, dayBefore, month = "", dayAfter, year] = match;
    const day = dayBefore ?? dayAfter;
    if (day || year || BEFORE_A_MONTH.test(query.slice(0, match.index)))
      return periodOf(words, year, MONTHS.indexOf(month.toLowerCase()) + 1, Number(day ?? 0));
  }
  const [words] = RELATIVE.exec(query) ?? [];
  const ago = DAYS_AGO[words?.toLowerCase().split(" ").at(-1) ?? ""];
  return words && ago
    ? { first: addDays(today, -ago[0]), last: addDays(today, -ago[1]), everyYear: false, words }
    : undefined;
}

/** The first day of each month that it touches. */
export function monthsOf({ first, last }: Period): string[] {
  const months: string[] = [];
  for (let month = firstOfMonth(first); month <= last; month = firstOfNextMonth(month)) months.push(month);
  return months;
}

export function isWithin(day: string, { first, last, everyYear }: Period): boolean {
  const days = everyYear ? [first, last].map((end) => end.slice(0, 4) + day.slice(4)) : [day];
  return days.some((each) => first <= each && each <= last);
}
