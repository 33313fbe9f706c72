// Lays out one page for html-to-text.ts. It is JavaScript because Node starts it without a build.
import { parentPort } from "node:worker_threads";
import { convert } from "html-to-text";
import { Parser } from "htmlparser2";

/** @import { HtmlPage } from "./html-to-text" */

const MAX_DEPTH = 512;
const MAX_TEXT_CHARS = 5_000_000;
const SKIPPED = [
  ...["title", "script", "style", "template", "svg", "iframe", "img", "nav", "footer"],
  ...["[hidden]", "[role=navigation]", "[role=contentinfo]"],
];

/** Finds the title and the base of links, and gives up early on nesting that would overflow the stack. */
function survey(/** @type {HtmlPage} */ { html, url }) {
  let depth = 0;
  let title = "";
  /** @type {"before" | "inside" | "after"} */
  let titleState = "before";
  /** @type {string | undefined} */
  let base;
  new Parser({
    onopentag(name, { href }) {
      if (++depth > MAX_DEPTH) throw new Error("The page is nested too deeply.");
      if (name === "base") base ??= webAddress(href, url);
      if (name === "title" && titleState === "before") titleState = "inside";
      if (name === "svg") titleState = "after";
    },
    ontext(text) {
      if (titleState === "inside") title += text;
    },
    onclosetag(name) {
      depth--;
      if (name === "title") titleState = "after";
    },
  }).end(html);
  return { title: title.replace(/\s+/g, " ").trim(), base: base ?? url };
}

function webAddress(/** @type {string | undefined} */ href, /** @type {string} */ base) {
  if (!href || href.startsWith("#") || !URL.canParse(href, base)) return undefined;
  const url = new URL(href, base);
  return ["https:", "http:", "mailto:"].includes(url.protocol) ? url.href : undefined;
}

function layOut(/** @type {HtmlPage} */ page) {
  const { title, base } = survey(page);
  const body = convert(page.html, {
    wordwrap: false,
    formatters: {
      link(element, walk, builder) {
        walk(element.children, builder);
        const address = webAddress(element.attribs?.href, base);
        if (address) builder.addInline(` <${address}>`);
      },
      markedHeading(element, walk, builder) {
        builder.openBlock({ leadingLineBreaks: 2 });
        builder.addInline(`${"#".repeat(Number(element.name?.[1]))} `);
        walk(element.children, builder);
        builder.closeBlock({ trailingLineBreaks: 2 });
      },
      cell(element, walk, builder) {
        walk(element.children, builder);
        builder.addInline(" | ");
      },
    },
    selectors: [
      { selector: "a", format: "link" },
      ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, format: "markedHeading" })),
      ...["td", "th"].map((selector) => ({ selector, format: "cell" })),
      ...["tr", "dt", "dd", "figcaption", "summary"].map((selector) => ({
        selector,
        format: "block",
        options: { leadingLineBreaks: 1, trailingLineBreaks: 1 },
      })),
      ...SKIPPED.map((selector) => ({ selector, format: "skip" })),
    ],
  });
  if (body.length > MAX_TEXT_CHARS) throw new Error("The page's text is too long.");
  const text = body.replace(/ \|$/gm, "").replace(/\n{3,}/g, "\n\n");
  return [title, text.trim()].filter(Boolean).join("\n\n");
}

parentPort?.on("message", (page) => parentPort?.postMessage(layOut(page)));
