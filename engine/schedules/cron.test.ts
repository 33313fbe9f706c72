import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fromLocalTime, isTimeZone, localTime, momentInWords } from "@/engine/time-zone";
import { cronProblem, cronValues, nextCronRun, paceProblem, runsFrom, tidyCron } from "./cron";
import { describeCron } from "./describe-cron";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

function runsOf(line, zone, after, count) {
  const next = (instant) => nextCronRun(line, zone, instant);
  return runsFrom(next(after), next, count);
}

describe("a clock change", () => {
  it.each([
    ["30 2 * * *", "America/New_York", "2027-03-13T00:00Z", "13T07:30 14T07:00 15T06:30"],
    ["30 1 * * *", "America/New_York", "2027-11-06T00:00Z", "06T05:30 07T05:30 08T06:30"],
    // From inside the repeated hour.
    ["30 1 * * *", "America/New_York", "2027-11-07T06:10Z", "08T06:30 09T06:30"],
    ["30 2,14 * * *", "America/New_York", "2027-03-13T20:00Z", "14T07:00 14T18:30"],
    ["0 1-23/2 * * *", "America/New_York", "2027-11-07T04:00Z", "07T05:00 07T08:00"],
    ["*/20 2 * * *", "Europe/Berlin", "2027-03-27T12:00Z", "28T01:00 29T00:00"],
    ["30 23 * * *", "America/Nuuk", "2027-03-27T12:00Z", "28T01:00 29T00:30"],
    ["0 0 * * *", "America/Santiago", "2027-09-04T20:00Z", "05T04:00 06T03:00"],
    ["15 2 * * *", "Australia/Lord_Howe", "2027-10-01T20:00Z", "02T15:30 03T15:15"],
    ["30 * * * *", "America/New_York", "2027-11-07T04:00Z", "07T04:30 07T05:30 07T06:30 07T07:30"],
    ["30 * * * *", "America/New_York", "2027-03-14T05:00Z", "14T05:30 14T06:30 14T07:30"],
  ])("%s in %s after %s runs at %s", (line, zone, after, expected) => {
    const runs = runsOf(line, zone, Date.parse(after), expected.split(" ").length);
    expect(runs.map((run) => new Date(run).toISOString().slice(8, 16)).join(" ")).toBe(expected);
  });

  const CHANGES = [
    ["America/New_York", "2027-03-14", "2027-11-07"],
    ["Europe/Berlin", "2027-03-28", "2027-10-31"],
    ["America/Nuuk", "2027-03-28", "2027-10-31"],
    ["America/Santiago", "2027-04-04", "2027-09-05"],
    ["Australia/Lord_Howe", "2027-04-03", "2027-10-02"],
    ["Asia/Kathmandu", "2027-01-01", "2028-02-29"],
  ].flatMap(([zone, ...days]) =>
    days.map((day) => {
      const format = new Intl.DateTimeFormat("sv", {
        timeZone: zone,
        dateStyle: "short",
        timeStyle: "short",
      });
      const instants = Array.from({ length: 3 * 96 }, (_, at) => Date.parse(day) - DAY + at * 15 * MINUTE);
      return { zone, ticks: instants.map((at) => ({ at, wall: Date.parse(`${format.format(at)}Z`) })) };
    }),
  );

  /** Watches the zone's clock a quarter of an hour at a time. */
  function byWatching(line, ticks) {
    const { minutes, hours } = cronValues(line);
    const names = (wall) =>
      minutes.includes(new Date(wall).getUTCMinutes()) && hours.includes(new Date(wall).getUTCHours());
    let latest = ticks[0].wall;
    return ticks.slice(1).flatMap(({ at, wall }) => {
      if (hours.length === 24) return names(wall) ? at : [];
      let due = false;
      for (; latest < wall; latest += 15 * MINUTE) due ||= names(latest + 15 * MINUTE);
      return due ? at : [];
    });
  }

  const someOf = (values) => fc.subarray(values, { minLength: 1 }).map(String);
  const lines = fc
    .tuple(
      fc.oneof(someOf([0, 15, 30, 45]), fc.constant("*/15")),
      fc.oneof(someOf([0, 1, 2, 3, 12, 22, 23]), fc.constantFrom("*", "*/2", "1-23/2", "0-4")),
    )
    .map((fields) => `${fields.join(" ")} * * *`);

  it("runs each time once, as somebody who watched the clock would, from whichever instant it is asked", () => {
    const asked = fc.integer({ min: 0, max: 2 * DAY });
    fc.assert(
      fc.property(fc.constantFrom(...CHANGES), lines, asked, ({ zone, ticks }, line, offset) => {
        const after = ticks[0].at + offset;
        const expected = byWatching(line, ticks).filter((at) => at > after);
        expect(runsOf(line, zone, after, expected.length)).toEqual(expected);
      }),
      { seed: 6, numRuns: 150 },
    );
  });

  it("reads back every local time that it wrote, as its first occurrence", () => {
    for (const { zone, ticks } of CHANGES)
      for (const { at, wall } of ticks.slice(8))
        expect(fromLocalTime(localTime(at, zone), zone)).toBe(ticks.find((tick) => tick.wall === wall).at);
  });
});

it.each([
  ["0 8 * * 1-5", "Every weekday at 08:00"],
  [" 0  8 * * MON-FRI\n", "Every weekday at 08:00"],
  ["@daily", "Every day at 00:00"],
  ["30 7,19 * * 0,6", "Every Sunday and Saturday at 07:30 and 19:30"],
  ["0 18 * * 7", "Every Sunday at 18:00"],
  ["*/15 * * * *", "Every 15 minutes"],
  ["0 * * * *", "Every hour"],
  ["5,20 * * * *", "At :05 and :20 of every hour"],
  ["*/30 9-17 * * 1-5", "Every weekday, every 30 minutes from 09:00 to 17:30"],
  ["0 9 1,15 * *", "On days 1 and 15 of the month at 09:00"],
  ["0 9 L 2 *", "On the last day of the month at 09:00, in February"],
  ["0 9 * * 1#2", "On the second Monday of the month at 09:00"],
  ["0 9 * * 5L", "On the last Friday of the month at 09:00"],
  ["0 9 1 * 1", "On day 1 of the month and every Monday at 09:00"],
  ["0 9 15W * *", "On the days that the cron line “0 9 15W * *” names at 09:00"],
])("puts %j into words", (line, words) => {
  expect(cronProblem(tidyCron(line))).toBeUndefined();
  expect(describeCron(tidyCron(line))).toBe(words);
});

it.each([
  ["", /five fields/],
  ["every weekday at 8", /five fields/],
  ["0 0 8 * * *", /five fields/],
  ["2027-05-01T10:00:00", /five fields/],
  ["@reboot", /five fields/],
  ["61 * * * *", /minute: 61/],
  ["0 24 * * *", /hour: 24/],
  ["*/0 * * * *", /not a cron line/],
  ["0 0 30 2 *", /never comes/],
])("refuses %j", (line, why) => {
  expect(cronProblem(tidyCron(line))).toMatch(why);
});

it("allows twelve runs an hour, and no more", () => {
  expect(paceProblem("*/5 * * * *")).toBeUndefined();
  expect(paceProblem("*/4 3 * * *")).toMatch(/15 times in an hour/);
});

it("either refuses a line, or can describe it and run it in order", () => {
  const field = fc.oneof(fc.constant("*"), fc.stringMatching(/^([0-3]?\d|[*?L]|mon|jan)([-,/#W+][0-9L]?)?$/));
  let accepted = 0;
  fc.assert(
    fc.property(fc.array(field, { minLength: 5, maxLength: 5 }), (fields) => {
      const line = fields.join(" ");
      if (cronProblem(line)) return;
      accepted++;
      expect(describeCron(line)).not.toMatch(/undefined|NaN| {2}/);
      const after = Date.parse("2027-01-01T00:00:30Z");
      const runs = runsOf(line, "Europe/Berlin", after, 3);
      expect(runs.filter((run, at) => run > (runs[at - 1] ?? after) && run % MINUTE === 0)).toHaveLength(3);
    }),
    { seed: 6, numRuns: 600 },
  );
  expect(accepted).toBeGreaterThan(30);
});

it("knows a zone from what is none", () => {
  expect(["UTC", "Europe/Berlin", "Etc/GMT+5", "America/Argentina/Salta"].every(isTimeZone)).toBe(true);
  expect(["", "Mars/Olympus", "+02:00", "Berlin", "UTC\n"].some(isTimeZone)).toBe(false);
  expect(momentInWords(Date.parse("2027-01-03T23:30Z"), "Asia/Kathmandu")).toBe("Mon 4 Jan 2027, 05:15");
});
