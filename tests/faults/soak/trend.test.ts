import { expect, it } from "vitest";
import { trendOf } from "./trend";

const halfHour = (mibAt) => Array.from({ length: 31 }, (_, minute) => ({ minute, mib: mibAt(minute) }));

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
  expect(trend).toEqual({ from: 136, to: 136, perMinute: 0, isFlat: true });
});

it("does not take too few points for flat", () => {
  expect(trendOf([{ minute: 0, mib: 100 }], 5).isFlat).toBe(false);
});
