import { expect, it } from "vitest";
import { trendOf } from "./trend";

const halfHour = (mibAt, workAMinute = 200) =>
  Array.from({ length: 31 }, (_, minute) => ({ minute, done: minute * workAMinute, mib: mibAt(minute) }));

it("finds a slow leak under noise that is larger than it", () => {
  const trend = trendOf(
    halfHour((minute) => 100 + minute / 2 + (minute % 2) * 15),
    5,
  );
  expect(trend.isFlat).toBe(false);
  expect(trend.perMinute).toBeCloseTo(0.5);
});

it("takes a cache that fills early for flat", () => {
  const trend = trendOf(
    halfHour((minute) => 100 + 4 * Math.min(minute, 9)),
    5,
  );
  expect(trend).toEqual({ since: 10, from: 136, to: 136, perMinute: 0, isFlat: true });
});

it("gives a slow machine a longer warm-up, and no verdict if too little is left", () => {
  expect(
    trendOf(
      halfHour(() => 100, 100),
      5,
    ).since,
  ).toBe(15);
  expect(
    trendOf(
      halfHour(() => 100, 60),
      5,
    ),
  ).toBeUndefined();
});
