import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseVoice } from "./choose-voice";
import { joinHeard } from "./join-heard";
import { LONGEST_PIECE, spokenProse } from "./spoken-prose";

test.each([
  ["# Title\n\n> **Bold**, _soft_ and `ls`", ["Title", "Bold, soft and ls"]],
  ["- [x] one\n  - two\n\n---\n\n1. three", ["one", "two", "three"]],
  ["Before\n\n```js\nlet a;\n```\n\nAfter", ["Before", "Code is left out.", "After"]],
  ["| City | °C |\n| - | - |\n| Lisbon | 21 |", ["City, °C", "Lisbon, 21"]],
  ["See [the docs](https://a.test/b)[[1]](https://a.test).", ["See the docs."]],
  ["At https://www.a.test/b?c=d, it is ~5 or ~~6~~7.", ["At a.test, it is ~5 or 7."]],
  ["![A cat](cat.png) on<br>a\nmat", ["A cat on a mat"]],
  ["***", []],
])("%j is spoken as prose", (markdown, spoken) => {
  expect(spokenProse(markdown)).toEqual(spoken);
});

test("a long paragraph is cut between sentences", () => {
  const sentence = `It costs 1.5 ${"very ".repeat(25)}small coins.`;
  expect(spokenProse(`${sentence} ${sentence}`)).toEqual([sentence, sentence]);
});

test("no word is lost, and every piece fits an utterance", () => {
  const word = fc.string({ unit: fc.constantFrom(..."aé語𠮷"), minLength: 1, maxLength: 450, size: "large" });
  const text = fc.array(fc.tuple(word, fc.constantFrom(" ", ". ", "。", "\n", "\n\n")), { maxLength: 12 });
  const letters = (words) => words.replace(/\P{L}/gu, "");
  fc.assert(
    fc.property(text, (parts) => {
      const pieces = spokenProse(parts.flat().join(""));
      expect(letters(pieces.join(""))).toBe(letters(parts.flat().join("")));
      for (const piece of pieces) expect([...piece].length).toBeLessThanOrEqual(LONGEST_PIECE);
    }),
    { seed: 11, numRuns: 50 },
  );
});

test.each([
  ["", ["hello", " there"], "hello there"],
  ["Dear Ann,", ["thanks", "."], "Dear Ann, thanks."],
  ["List:\n", ["milk", ""], "List:\nmilk"],
  ["今日は", ["晴れ", "です"], "今日は晴れです"],
])("after %j, %j is joined", (typed, heard, joined) => {
  expect(joinHeard(typed, heard)).toBe(joined);
});

test.each([
  ["Good morning", "en-US", "en_GB"],
  ["Guten Morgen", "de", "de-DE"],
  ["Доброе утро", "en-US", "ru-RU"],
  ["おはよう、東京", "en-US", "ja-JP"],
  ["早上好", "en-US", "zh-CN"],
  ["Good morning", "ja", "en_GB"],
  ["42", "de-AT", "de-DE"],
])("%j, in a browser set to %s, is read by %s", (text, language, lang) => {
  const remote = ["en-US", "de-DE", "ru-RU", "ja-JP", "zh-CN", "?"].map((tag) => ({
    lang: tag,
    localService: false,
  }));
  const voices = [...remote, { lang: "en_GB", localService: true }].map((voice) => ({
    ...voice,
    default: false,
  }));
  expect(chooseVoice(voices, text, language).lang).toBe(lang);
});
