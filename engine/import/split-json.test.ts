import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "@/engine/limits";
import { JsonSplitter } from "./split-json";

const RUNS = { seed: 5, numRuns: 300 };
const awkward = fc.string({ unit: fc.constantFrom(...'"\\[]{},:\n a😀') });
const record = fc.dictionary(awkward, fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 })));
const chunkSize = fc.integer({ min: 1, max: 9 });

function split(text: string, size = text.length) {
  const splitter = new JsonSplitter();
  const pieces = [];
  for (let at = 0; at < text.length; at += size) pieces.push(...splitter.push(text.slice(at, at + size)));
  return [...pieces, ...splitter.end()].filter((piece) => piece !== "end of list");
}
const valuesOf = (pieces) => JSON.stringify(pieces.map(({ json }) => JSON.parse(json)));

test("gives a list's values, however it is indented, wrapped or cut into chunks", () => {
  const values = fc.array(fc.oneof(record, awkward, fc.jsonValue({ maxDepth: 2 })));
  fc.assert(
    fc.property(values, chunkSize, fc.boolean(), fc.nat(2), (list, size, wrapped, indent) => {
      const whole = wrapped ? { note: ["]"], conversations: list, after: [{ a: "}" }] } : list;
      expect(valuesOf(split(JSON.stringify(whole, null, indent), size))).toBe(JSON.stringify(list));
    }),
    RUNS,
  );
});

test("gives each line of JSON Lines with its number", () => {
  fc.assert(
    fc.property(
      fc.array(record, { minLength: 1 }),
      chunkSize,
      fc.constantFrom("\n", "\r\n", "\r"),
      (records, size, end) => {
        const pieces = split(records.map((each) => JSON.stringify(each)).join(end + end), size);
        expect(valuesOf(pieces)).toBe(JSON.stringify(records));
        expect(pieces.map(({ line }) => line)).toEqual(records.map((_, at) => at * 2 + 1));
      },
    ),
    RUNS,
  );
});

test("refuses JSON that is cut off anywhere", () => {
  fc.assert(
    fc.property(fc.oneof(record, fc.array(record)), fc.nat(), (value, cut) => {
      const json = JSON.stringify(value);
      expect(() => split(json.slice(0, 1 + (cut % (json.length - 1))))).toThrow("cut off");
    }),
    RUNS,
  );
});

test("passes over a value that is too large to hold, and goes on", () => {
  for (const huge of [`{"a":"${"x".repeat(LIMITS.importValueChars)}"}`, `[${"[],".repeat(1_000_001)}0]`]) {
    for (const text of [`[{},${huge},{}]`, `{}\n${huge}\n{}`])
      expect(split(text, 65_536).map(({ json }) => json)).toEqual(["{}", undefined, "{}"]);
  }
});
