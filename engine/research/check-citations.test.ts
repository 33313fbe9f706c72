import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { CitationCheck } from "./check-citations";

const [ONE, TWO, OWN] = ["https://one.test/a", "https://two.test/Tea_(drink)", "https://own.test/"];
const BAD = "https://made-up.test/x";
const citable = { numbered: [ONE, TWO], fetched: new Set([ONE, TWO, OWN]) };
const [FIRST, SECOND] = [`[[1]](${ONE})`, "[[2]](https://two.test/Tea_\\(drink\\))"];

function checked(...deltas) {
  const check = new CitationCheck(citable);
  const sent = [...deltas.map((delta) => check.write(delta)), check.end()];
  return { sent, text: sent.join(""), removed: check.removed };
}

test.each([
  ["Hot [1].", `Hot ${FIRST}.`, 0],
  ["Hot[1][2]", `Hot${FIRST}${SECOND}`, 0],
  ["Hot [1, 9] and cold [7].", `Hot ${FIRST} and cold.`, 2],
  ["Hot [1-3]", `Hot ${FIRST}${SECOND}`, 1],
  ["Hot【1†source】 \\[8\\] [^2]", `Hot${FIRST} ${SECOND}`, 1],
  ["Wow![1]", `Wow! ${FIRST}`, 0],
  [`See [a **study**](${BAD}).`, "See a **study**.", 1],
  [`Hot [[1]](${BAD}).`, "Hot .", 1],
  [`See ${BAD}, <${BAD}> or www.made-up.test.`, "See (link removed), (link removed) or (link removed).", 3],
  [`![chart](${BAD})`, "(link removed)", 1],
  [`[${BAD}](${ONE})`, `<${ONE}>`, 1],
  [`See [this][a].\n\n[a]: ${BAD}\n`, "See [this][a].\n\n\n", 1],
  [`<a href="${BAD}"> this</a>`, '\\<a href="(link removed) this\\</a>', 1],
  ["Hot &#91;9] https\\://made-up.test", "Hot (link removed)", 2],
  [`[[2]](${ONE})`, `<${ONE}>`, 1],
  ["[x](ht&#116;ps://made-up.test)", "x", 1],
])("%j is sent as %j", (written, text, removed) => {
  expect(checked(written)).toMatchObject({ text, removed });
});

test.each([
  `Read [this](${OWN}#part), ${ONE} and <${TWO}>.`,
  `Run \`curl ${BAD}\` on \`list[7]\`.\n\n\`\`\`py\ndef f() -> list[9]:\n\n  return "${BAD}"\n\`\`\`\n`,
  "In [2024] the range was [0, 1].\n\n- [x] done<br>write to ann@example.test\n\n| a | b |\n|---|---|\n| 1 | 2 |\n",
])("what cites nothing false is left as it is: %j", (written) => {
  expect(checked(...written)).toMatchObject({ text: written, removed: 0 });
});

test("a paragraph is sent as soon as it is whole, and no sooner", () => {
  expect(checked("Hot [", "1].\n", "\nSee [this](https://ma", "de-up.test).").sent).toEqual([
    "",
    "",
    `Hot ${FIRST}.\n\n`,
    "",
    "See this.",
  ]);
});

/** As the page's renderer reads it, with the addresses that it finds in plain words. */
function falseCitationsIn(text) {
  const found = [];
  (function walk(node, inLink) {
    const isMail = node.url?.startsWith("mailto:");
    if ("url" in node && !isMail && !citable.fetched.has(URL.parse(node.url)?.href.split("#")[0]))
      found.push(node.url);
    if (node.type === "html" && !node.value.startsWith("<br")) found.push(node.value);
    if (node.type === "text" && !inLink) found.push(...(node.value.match(/\[[1-9]\d?\]/g) ?? []));
    if (node.type === "text" && inLink) found.push(...(node.value.match(/\[[3-9]\]/g) ?? []));
    for (const child of node.children ?? []) walk(child, inLink || node.type === "link");
  })(fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }), false);
  return found;
}

const PIECES = [
  ...[
    ONE,
    TWO,
    OWN,
    BAD,
    "www.made-up.test",
    "https://",
    "ht",
    "tps://made-up.test",
    "https\\://made-up.test",
  ],
  ...[
    "[1]",
    "[2]",
    "[9]",
    "[1, 9]",
    "[^1]",
    "[a]",
    "[a]: ",
    "[^1]: ",
    `](${BAD})`,
    `](${ONE})`,
    "&#91;",
    "9",
  ],
  ...["[", "]", "(", ")", "<", ">", "!", "\\", "`", "```", "*", "|", ":", '"', "<a href=", "<!--", "|-|"],
  ...["word", " ", "    ", "\n", "\n", "\n\n", "\r\n\r\n", "- ", "> ", "# ", "\uFEFF"],
];

test("however a report is written and cut, all that was sent of it cites only fetched pages", () => {
  const deltas = fc.array(fc.constantFrom(...PIECES), { maxLength: 24, size: "max" });
  const holds = (written) => {
    let soFar = "";
    for (const piece of checked(...written).sent.filter(Boolean)) {
      soFar += piece;
      expect(falseCitationsIn(soFar), JSON.stringify(soFar)).toEqual([]);
    }
  };
  fc.assert(fc.property(deltas, holds), { seed: 6, numRuns: 400 });
});
