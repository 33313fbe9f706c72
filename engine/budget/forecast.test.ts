import { expect, it } from "vitest";
import { addDays } from "@/engine/calendar";
import { forecast } from "./forecast";

const daily = (from, count, micros) =>
  Array.from({ length: count }, (_, n) => ({ day: addDays(from, n), micros }));

it("carries last week's pace on, across the turn of the month", () => {
  const days = [...daily("2026-03-01", 20, 900), ...daily("2026-03-26", 7, 100)];
  expect(
    forecast({ days, today: "2026-04-02", elapsed: 0, firstDay: "2026-03-01", limitMicros: 1050 }),
  ).toEqual({
    dailyMicros: 100,
    monthEndMicros: 3000,
    limitReachedOn: "2026-04-11",
  });
});

it("takes a newcomer's first hour as one day", () => {
  const today = "2026-04-21";
  expect(
    forecast({ days: daily(today, 1, 100), today, elapsed: 0.04, firstDay: today, limitMicros: 5000 }),
  ).toEqual({
    dailyMicros: 100,
    monthEndMicros: 1096,
    limitReachedOn: null,
  });
});

it("expects no more of someone who has stopped", () => {
  const days = daily("2026-04-01", 2, 100);
  const outlook = { days, today: "2026-04-20", elapsed: 0.5, firstDay: "2026-04-01", limitMicros: 100 };
  expect(forecast(outlook)).toEqual({ dailyMicros: 0, monthEndMicros: 200, limitReachedOn: null });
});
