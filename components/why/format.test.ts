import { expect, it } from "vitest";
import { formatDuration } from "./format";

it.each([
  [-5, "0 ms"],
  [999, "999 ms"],
  [1240, "1.2 s"],
  [59_600, "60 s"],
  [150_000, "2.5 min"],
  [7_200_000, "2 h"],
  [259_200_000, "3 days"],
])("writes %i ms as %s", (ms, words) => expect(formatDuration(ms)).toBe(words.replace(" ", "\u00a0")));
