import { expect, test } from "vitest";
import { formatCost } from "./format-cost";

test.each([
  [{ costMicros: 0 }, "$0.00"],
  [{ costMicros: 1 }, "$0.000001"],
  [{ costMicros: 1234 }, "$0.0012"],
  [{ costMicros: 100_000 }, "$0.10"],
  [{ costMicros: 1_234_567_890 }, "$1,234.57"],
  [{ costMicros: 1234, estimated: true }, "at most $0.0012"],
  [{ costMicros: null, estimated: true }, "price unknown"],
  [{}, undefined],
])("%j reads %s", (metadata, words) => expect(formatCost(metadata)).toBe(words));
