import fc from "fast-check";
import { expect, test } from "vitest";
import { shortenOutput } from "@/engine/tools/shape-output";
import { readPicks, readQueries, wantsNothing } from "./read-reply";
import { hitsIn } from "./sources";

test.each([
  "green tea\r\nblack tea\n\ngreen tea",
  'Here are my searches.\n\n1. "green tea"\n2) **black tea**\n\nThat should do.',
  "Searches:\n```\ngreen tea\nblack tea\n```",
  '```json\n["green tea", "black tea"]\n```',
])("the searches are found in %j", (reply) => {
  expect(readQueries(reply)).toEqual(["green tea", "black tea"]);
});

test.each([
  ["3, 1, 3, 99, 0", [3, 1]],
  ["[2, 4]", [2, 4]],
  ["2\n4", [2, 4]],
  ["2. Top 5 teas\n4. The 3 kinds", [2, 4]],
  ["Result 2: good\nResult 4: has 3 tables", [2, 4]],
  ["1 2 3 4 5 6 7", [1, 2, 3, 4, 5]],
  ["I cannot say.", []],
])("%j picks %j", (reply, picks) => {
  expect(readPicks(reply, 8)).toEqual(picks);
});

test("a search that only begins with the word is no refusal", () => {
  expect(
    ["NONE", "**None.**", "NONE: they are enough", "none of the above origin"].map(wantsNothing),
  ).toEqual([true, true, true, false]);
});

test("any reply gives searches that the tool takes, and picks that exist", () => {
  const fits = (reply) =>
    readQueries(reply).every(
      (query) => query.trim() && query.length <= 400 && query.split(/\s+/).length <= 50,
    ) && readPicks(reply, 3).every((pick) => [1, 2, 3].includes(pick));
  const replies = fc.string({
    unit: fc.constantFrom("a ", "b".repeat(90), "\n", "- ", '"', "[", "]", "2", "9", ","),
    size: "large",
  });
  fc.assert(fc.property(replies, fits), { seed: 6, numRuns: 200 });
});

test("wherever a result is cut short, no part of an address is taken for a page", () => {
  const urls = [1, 2, 3, 4, 5, 6].map((nth) => `https://site${nth}.test/a/long/path/to/the/page`);
  const whole = urls.map((url, at) => `${at + 1}. Title\n${url}\nSome words of a snippet`).join("\n\n");
  const found = (output) => hitsIn([{ name: "web_search", state: "done", output }]).map(({ url }) => url);
  expect(found(whole)).toEqual(urls);
  for (let limit = 220; limit < whole.length; limit++)
    expect(urls).toEqual(expect.arrayContaining(found(shortenOutput(whole, limit, "id"))));
});
