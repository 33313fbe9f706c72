import { capitalised } from "@/engine/text/capitalised";
import { cronValues } from "./cron";

const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);
const NTH = ["first", "second", "third", "fourth", "fifth"];
const TIMES_LISTED = 6;

const list = (items: unknown[]) => new Intl.ListFormat("en-GB").format(items.map(String));
const padded = (number = 0) => String(number).padStart(2, "0");
const clock = (hour?: number, minute?: number) => `${padded(hour)}:${padded(minute)}`;

/** The step by which these values go all the way round, if they do. */
function stepOf(values: number[], round: number): number | undefined {
  const step = round / values.length;
  return values.every((value, at) => value === at * step) ? step : undefined;
}

function timesInWords(minutes: number[], hours: number[]): string {
  const times = hours.flatMap((hour) => minutes.map((minute) => clock(hour, minute)));
  if (times.length <= TIMES_LISTED) return `at ${list(times)}`;
  const step = stepOf(minutes, 60);
  const pace =
    step === undefined
      ? `at ${list(minutes.map((minute) => `:${padded(minute)}`))} of every hour`
      : ({ 1: "every minute", 60: "every hour" }[step] ?? `every ${step} minutes`);
  if (hours.length === 24) return pace;
  const unbroken = hours.every((hour, at) => hour - at === hours[0]);
  if (unbroken) return `${pace} from ${times[0]} to ${times.at(-1)}`;
  return minutes.length === 1 ? `at ${list(times)}` : `${pace}, in the hours ${list(hours)}`;
}

function weekdaysInWords(field: string, weekdays: number[]): string | undefined {
  const names = list(weekdays.map((weekday) => WEEKDAYS[weekday]));
  const nth = /^\w+?(?:#?(L)|#([1-5]))$/i.exec(field);
  if (nth) return `on the ${nth[1] ? "last" : NTH[Number(nth[2]) - 1]} ${names} of the month`;
  if (/[#+L]/i.test(field)) return undefined;
  return { "12345": "every weekday", "0123456": "every day" }[weekdays.join("")] ?? `every ${names}`;
}

function monthDaysInWords(field: string, days: number[]): string | undefined {
  if (/^L$/i.test(field)) return "on the last day of the month";
  if (/[LW]/i.test(field)) return undefined;
  return days.length === 31 ? "every day" : `on day${days.length > 1 ? "s" : ""} ${list(days)} of the month`;
}

/** Such as "Every weekday at 08:00". */
export function describeCron(line: string): string {
  const { minutes, hours, days, months, weekdays } = cronValues(line);
  const [, , dayField = "", , weekdayField = ""] = line.split(" ");
  const isSet = (field: string) => field !== "*" && field !== "?";
  const rules = [
    ...(isSet(dayField) ? [monthDaysInWords(dayField, days)] : []),
    ...(isSet(weekdayField) ? [weekdaysInWords(weekdayField, weekdays)] : []),
  ];
  const times = timesInWords(minutes, hours);
  const onDays = rules.includes(undefined)
    ? `on the days that the cron line “${line}” names`
    : rules.join(" and ") || (/^at \d/.test(times) ? "every day" : "");
  const inMonths = months.length < 12 ? `, in ${list(months.map((month) => MONTHS[month - 1]))}` : "";
  const words = [onDays, times].filter(Boolean).join(times.startsWith("at") ? " " : ", ") + inMonths;
  return capitalised(words);
}
