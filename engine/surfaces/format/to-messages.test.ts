import { describe, expect, test } from "vitest";
import { PARSERS } from "@/tests/stand-ins/chat-apps/markup";
import { SURFACES } from "../surface";
import { literal } from "./literal";
import { toMessages } from "./to-messages";

const markup = (markdown: string, surface) => toMessages(markdown, surface).map(({ text }) => text);

test.each([
  ["# Plan *now*", "<b>Plan <i>now</i></b>", "*Plan _now_*", "**Plan _now_**"],
  ["~~old~~ `a<b`", "<s>old</s> <code>a&lt;b</code>", "~old~ `a&lt;b`", "~~old~~ `a<b`"],
  [
    "[docs](https://a.example/?x=1&y)",
    '<a href="https://a.example/?x=1&amp;y">docs</a>',
    "<https://a.example/?x=1&amp;y|docs>",
    "[docs](<https://a.example/?x=1&y>)",
  ],
  [
    "![](https://a.example/x_y_.png)",
    '<a href="https://a.example/x_y_.png">image</a>',
    "<https://a.example/x_y_.png|image>",
    "[image](<https://a.example/x_y_.png>)",
  ],
  ["[me](mailto:me@a.example)", "me (me@a.example)", "<mailto:me@a.example|me>", "me (me@a.example)"],
  ["> One\n> two", "<blockquote>One\ntwo</blockquote>", "> One\n> two", "> One\n> two"],
  [
    "```ts\na && b\n",
    '<pre><code class="language-ts">a &amp;&amp; b</code></pre>',
    "```\na &amp;&amp; b\n```",
    "```ts\na && b\n```",
  ],
  ["snake_case, 2 * 3", "snake_case, 2 * 3", "snake_case, 2 * 3", "snake\\_case, 2 \\* 3"],
])("writes %j in each app's markup", (markdown, ...expected) => {
  expect(SURFACES.flatMap((surface) => markup(markdown, surface))).toEqual(expected);
});

describe.each(SURFACES)("%s", (surface) => {
  const read = (markdown: string) => markup(markdown, surface).map((text) => PARSERS[surface](text));
  const shown = (markdown: string) => read(markdown).map(({ text }) => text);

  test.each([
    ["- a\n  - b\n- [x] c\n- [ ] d\n\n3. e\n1. f", "• a\n    ◦ b\n☑ c\n☐ d\n\n3. e\n4. f"],
    ["> a\n> > b", "a\n\n│ b"],
    ["| Item | Cost |\n|-|-:|\n| Tea | 3 |", "Item  Cost\n----  ----\nTea      3"],
    [
      "| City | Why |\n|-|-|\n| Rome | Old stones, and the best coffee |\n| Oslo | Ships<br>Snow |",
      "City: Rome\nWhy: Old stones, and the best coffee\n\nCity: Oslo\nWhy: Ships\nSnow",
    ],
    ["Fact[^1], and[^later]\n\n[^1]: Source", "Fact[1], and[later]\n\n[1] Source"],
    ["<b onclick=x>hi</b>", "<b onclick=x>hi</b>"],
    ["[run](javascript:alert(1)) [here](tg://user?id=1)", "run (javascript:alert(1)) here (tg://user?id=1)"],
    ["[https://bank.example](https://evil.example)", "https://bank.example (https://evil.example)"],
    ["[a][1]\n\n[1]: https://a.example", "[a][1]\n\n[1]: https://a.example"],
    ["About ~5 to ~6, **unfinished [li", "About ~5 to ~6, **unfinished [li"],
    ["````\n```js\n````", "```js"],
  ])("shows %j", (markdown, text) => expect(shown(markdown)).toEqual([text]));

  test("pings nobody", () => {
    const text = "@everyone @here @grace <!channel> <@U123> <@123> <@&4>";
    const [message] = read(`${text} **@**everyone`);
    expect(message.text).toBe(`${text} **@**everyone`);
    expect(message.entities.filter(({ type }) => type === "mention")).toEqual([]);
    expect(toMessages(text, surface)[0].plain).not.toMatch(/@\w|<!\w|<@[\w&]/);
  });

  test.each(["", " \n\t", "\u200b", "```\n\n```", ">", "#", "&#32;"])("has no message for %j", (blank) => {
    expect(toMessages(blank, surface)).toEqual([]);
  });

  test("ends a message between blocks, and keeps a heading with its text", () => {
    const code = "let a;\n".repeat(200).trim();
    const section = `## Part\n\n\`\`\`js\n${code}\n\`\`\`\n\n`;
    for (const text of shown(section.repeat(6))) {
      expect(text.replaceAll(`Part\n\n${code}`, "").trim()).toBe("");
    }
  });

  test.each([
    ["items", "- one\n  two\n".repeat(700), /^• one[\s\S]*two$/],
    ["sentences", "It goes on and on. ".repeat(500), /^It .* on\. ?$/],
    ["words", "seven letters ".repeat(700), /^(seven|letters) .* (seven|letters) ?$/],
    ["graphemes", "👩‍👩‍👧".repeat(1200), /^(👩‍👩‍👧)+$/u],
  ])("else ends it between %s", (_, markdown, whole) => {
    const texts = shown(markdown);
    expect(texts.length).toBeGreaterThan(1);
    for (const text of texts) expect(text).toMatch(whole);
  });

  test.each([
    ["pre", `\`\`\`js\n${"  a < b;\n".repeat(1000)}\`\`\``],
    ["quote", `> ${"a & b ".repeat(1000)}`],
    ["bold", `**${"a and b ".repeat(1000)}c**`],
    ["link", `[${"a and b ".repeat(1000)}c](https://a.example)`],
  ])("closes and reopens a long %s", (type, markdown) => {
    const messages = read(markdown);
    expect(messages.length).toBeGreaterThan(1);
    for (const { text, entities } of messages) {
      expect(entities.find((entity) => entity.type === type).text.trim()).toBe(text.trim());
    }
  });

  test("a message stays as it is once the next has begun", () => {
    const answer = `${"It goes on and on. ".repeat(300)}\n\n\`\`\`js\n${"let a = 1 < 2;\n".repeat(350)}\`\`\`\n\nThe end.`;
    const whole = markup(answer, surface);
    for (let length = 0; length < answer.length; length += 701) {
      const settled = markup(answer.slice(0, length), surface).slice(0, -1);
      expect(settled).toEqual(whole.slice(0, settled.length));
    }
  });

  test("loses nothing of an address that no message can hold", () => {
    const address = `https://a.example/${"query=some_words&".repeat(580)}y`;
    expect(shown(`[a](${address})`).join("")).toBe(`a (${address})`);
  });

  test("keeps every link of many, and every row's labels in a long table", () => {
    const links = read("[a](http://b.c) ".repeat(250)).flatMap(({ entities }) => entities);
    expect(links).toHaveLength(250);
    const rows = shown(`|a|b|\n|-|-|\n${"|one and two and three|and four and five|\n".repeat(400)}`).join(
      "\n",
    );
    expect(rows.match(/^b: and four/gm)).toHaveLength(400);
  });
});

const filled = (piece: string) => piece.repeat(60_000 / piece.length);
test.each([
  ["one word", filled("a")],
  ["quotes in quotes", filled("> ")],
  ["lists in lists", filled(`${"- ".repeat(1000)}a\n\n`)],
  ["marks in marks", filled(`${"*".repeat(500)}a${"*".repeat(500)}\n\n`)],
  ["images in images", filled(`${"![".repeat(90)}a${"](b)".repeat(90)}\n\n`)],
  ["open marks", filled("*a and so on\n")],
  ["an open bracket", `[${filled("a ")}`],
  ["brackets after an address", `http://a.b/${filled(")")}a`],
  ["escapes", literal(filled("words.\n"))],
])("60,000 characters of %s still become messages", (_, markdown) => {
  expect(toMessages(markdown, "telegram").length).toBeGreaterThan(10);
});
