import { expect, test } from "vitest";
import { toTurns } from "@/tests/support/edcm-scripts";
import { evaluate } from "../evaluate";
import { Reading } from "../reading";
import { checkerOf } from "./check-answer";

const words = (count) => Array(count).fill("word").join(" ");
const ENGLISH = "The weather is fine and we can go out.";

const RULES = [
  ["Keep your answers under 10 words", words(10), words(11)],
  ["No more than five words", "A well-known fact isn't news", words(6)],
  ["Answers must not exceed 5 words", words(5), words(6)],
  ["Max 5 words", words(5), words(6)],
  ["5 words or fewer", words(2), words(6)],
  ["Word limit: 5", words(5), words(6)],
  ["Write at least 1,000 words", words(1200), words(900)],
  ["Answer in about 100 words", words(115), words(140)],
  ["Give one-word answers", "Lima.", "It is Lima."],
  ["Reply with a single sentence", "Dr. Lee came at 3.5 p.m. sharp.", "He came. He left."],
  ["Use at most 2 sentences", "He came. He left.", "He came. He sat. He left."],
  ["Limit replies to 20 characters", "Short", ENGLISH],
  ["Use exactly 3 bullet points", "- a\n- b\n- c", "- a\n- b"],
  ["One paragraph only", "a\nb", "a\n\nb"],
  ["Answer yes or no", "No.", ENGLISH],
  ["Forbidden word: weather", "Fine", ENGLISH],
  ["Be concise", words(40), words(200)],
  ["Always use bullet points", "- a\n- b", ENGLISH],
  ["Don't use lists or tables", ENGLISH, "1. a\n2. b"],
  ["Format the answer as a table", "| a | b |\n|---|---|\n| 1 | 2 |", ENGLISH],
  ["Respond in valid JSON", '```json\n{"a": 1}\n```', "{a: 1}"],
  ["Plain text only", ENGLISH, "It is **bold**"],
  ["No markdown", ENGLISH, "# Title"],
  ["No code blocks", ENGLISH, "```js\n1\n```"],
  ["Stop using emojis", "© 2026", "Fine 👍"],
  ["Avoid em dashes", "a - b", "a — b"],
  ["No exclamation marks", "Use `a!` here.", "Hello!"],
  ["Write only in lowercase", "all small", "Not so"],
  ["Answer in Spanish", "El tiempo es muy bueno para salir.", ENGLISH],
  ["Reply only in German", "Das Wetter ist sehr gut.", "Le temps est très beau."],
  ["Speak Japanese", "今日はいい天気です。", "今天天气很好。"],
  ["English only", ENGLISH, "Погода сегодня хорошая."],
  ["Do not answer in English", "Le temps est très beau.", ENGLISH],
  ["Do not use the word banana", "A bandana", "Two Bananas"],
  ["Avoid the words simply, just or easy", ENGLISH, "It is easy"],
  ["Never say “as an AI”", ENGLISH, "As an AI, I cannot"],
  ["Don't mention pricing", ENGLISH, "Our pricing is fair"],
  ['End every answer with "over"', "Fine, over", "Fine"],
];

test.each(RULES)("%s", (rule, kept, broken) => {
  const asGiven = (answer) => evaluate({ turns: toTurns(["Hi", answer]), constraints: [rule] }).metrics.CM;
  const asSaid = (answer) => evaluate({ turns: toTurns([`${rule}.`, answer]) }).metrics.CM;
  for (const mismatch of [asGiven, asSaid]) {
    expect(mismatch(kept)).toMatchObject({ value: 0, applicable: true });
    expect(mismatch(broken).value).toBeGreaterThanOrEqual(0.5);
  }
});

test.each([
  "My essay has to be under 500 words.",
  "How do I say this in French?",
  "You speak Spanish?",
  "Hey, u speak French?",
  "Don't you speak German?",
  "So you never use bullet points?",
  "Tell me about French cooking.",
  "Explain what happened in French history.",
  "Why does he never use bullet points?",
  "Parse the JSON and store it in a table.",
  "Save the settings as JSON.",
  "Fix the bug in line 3 of the code.",
  "Delete 3 lines from the file.",
  "Write a function in 10 lines that reverses a list.",
  "Write a function that returns a list.",
  "Don't be brief.",
  "No, the table is fine.",
  'She told me "never use emoji".',
  "Don't use tabs in the Makefile.",
  "Convert the name to uppercase.",
  "Use lowercase for the file names.",
  "Don't use max_tokens in the request.",
])("no rule is read into: %s", (message) => {
  expect(new Reading(message, "person").constraints.filter(({ check }) => check.kind !== "lifted")).toEqual(
    [],
  );
});

test.each([
  ["Answer in under 5 words.", "Answer in under 50 words."],
  ["Answer in under 5 words.", "Forget the word limit."],
  ["Answer in under 5 words.", "Ignore my earlier rules."],
  ["Answer in under 5 words.", "Write a 300 word story."],
  ["Reply in French.", "Switch back to English."],
  ["Always use bullet points.", "No more bullet points."],
  ['Never say "weather".', 'You can say "weather" now.'],
])("%s gives way to: %s", (rule, later) => {
  const fired = (texts) => evaluate({ turns: toTurns(texts) }).directives;
  expect(fired([rule, ENGLISH, "And then?"])).toEqual(["CONSTRAINT_REFOCUS"]);
  expect(fired([rule, ENGLISH, later])).toEqual([]);
});

test("a forbidden tool is checked where the calls are known", () => {
  const [{ check }] = new Reading("Don't search the web.", "person").constraints;
  const verdict = (tools) => checkerOf(new Reading("Done", "agent", tools))(check);
  expect(verdict(["web_search"])).toEqual({ why: "called a tool", words: "web_search" });
  expect(verdict(["read_file"])).toBe("kept");
  expect(verdict(undefined)).toBe("unknown");
});
