import fc from "fast-check";
import { expect, it } from "vitest";
import { highlight } from "./highlight";
import { PASSAGE_CHARS, splitPassages } from "./passages";
import { findPeriod, isWithin } from "./period";
import { numberOf, postingsOf, visitPostings, withoutPlaces } from "./postings";
import { readQuery } from "./query";
import { termsOf } from "./terms";

const SEEDED = { seed: 5, numRuns: 200 };
const TODAY = "2026-03-10";
const anyText = fc.oneof(
  fc.string({ unit: "grapheme", size: "large" }),
  fc.string({ unit: "binary" }),
  fc.lorem({ maxCount: 900 }),
);

it.each([
  ["Crème brûlée", "CREME BRULEE"],
  ["Cre\u0300me", "crème"],
  ["Straße Łódź Ærø", "strasse lodz aero"],
  ["İstanbul", "istanbul"],
  ["She bought paintings", "buy painted"],
  ["ＡＢＣ１２ ﾗｰﾒﾝ", "abc12 らーめん"],
  ["ΟΔΌΣ", "οδος"],
  ["שָׁלוֹם", "שלום"],
  ["서울".normalize("NFD"), "서울"],
])("reads %j as %j", (written, plain) => {
  expect(termsOf(written)).toEqual(termsOf(plain));
  expect(termsOf(plain)).not.toEqual([]);
});

it("splits mixed scripts where they meet, and keeps marks that make a letter", () => {
  expect(termsOf("我用React写API。")).toEqual(["我", "我用", "用", "react", "写", "api"]);
  expect(termsOf("काम")).not.toEqual(termsOf("कम"));
  expect(termsOf("がく")).not.toEqual(termsOf("かく"));
});

it("gives short, storable terms of any text, and highlights within it in order", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const terms = termsOf(text);
      for (const term of terms)
        expect(term.isWellFormed() && term.length <= 80 && !/^$|\0/.test(term)).toBe(true);
      const bounds = highlight(text, terms).flat();
      expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
      expect(bounds.at(-1) ?? 0).toBeLessThanOrEqual(text.length);
    }),
    SEEDED,
  );
});

it("splits a message into passages that lose nothing but white space", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const passages = splitPassages(text);
      expect(passages.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
      for (const passage of passages)
        expect(passage.length <= PASSAGE_CHARS && passage.isWellFormed()).toBe(true);
    }),
    SEEDED,
  );
});

it("reads back the places that it packed, and drops just those asked", () => {
  const place = fc.record({ thread: fc.nat(2 ** 28), position: fc.nat(2 ** 24 - 1) });
  fc.assert(
    fc.property(fc.uniqueArray(place, { minLength: 1, selector: numberOf }), (places) => {
      const { lists } = postingsOf(
        places.map((each) => ({ ...each, text: "owl owl", topic: null, name: null, at: 0 })),
      );
      const kept = withoutPlaces(Uint8Array.from(lists.get("owl")), new Set([numberOf(places[0])]));
      const read = [];
      visitPostings(Uint8Array.from(kept), (at, count) => read.push([at, count]));
      expect(read).toEqual(places.slice(1).map((each) => [numberOf(each), 2]));
    }),
    SEEDED,
  );
});

it.each([
  ["what did I buy on 7 May 2023", "2023-05-07", "2023-05-20"],
  ["the trip of October 3rd, 2021", "2021-10-05", "2022-10-03"],
  ["plans in December", "2024-12-31", "2024-11-30"],
  ["plans in December", "2025-01-03", "2025-01-20"],
  ["notes 2024-02", "2024-02-29", "2024-01-31"],
  ["what did we say yesterday", "2026-03-09", "2026-03-10"],
  ["the recipe from last week", "2026-03-02", "2026-02-01"],
])("finds the days meant by %j", (query, inside, outside) => {
  const period = findPeriod(query, TODAY);
  expect([isWithin(inside, period), isWithin(outside, period)]).toEqual([true, false]);
});

it.each(["may I march on?", "order 9999-99-99", "version 0000-01-01", "on 99 May"])(
  "finds no date in %j",
  (query) => {
    expect(findPeriod(query, TODAY)).toBeUndefined();
  },
);

it("reads a bounded number of terms from a pasted book, its last words among them", () => {
  const book = Array.from({ length: 20_000 }, (_, at) => `word${at}`).join(" ");
  const { terms } = readQuery(`${book} summarise`, TODAY);
  expect(terms).toHaveLength(24);
  expect(terms.at(-1).term).toBe("summaris");
});
