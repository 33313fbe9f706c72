import type { Surface } from "../surface";
import type { Mark } from "./line";

/** An app's markup. Each function is given text as it is to be seen, except `mark` and `quote`, which wrap markup. */
export interface Dialect {
  limit: number;
  schemes: RegExp;
  /** Whether the app would keep all of a message's formatting. */
  keeps?(markup: string): boolean;
  words(text: string): string;
  code(text: string): string;
  link(label: string, href: string): string;
  mark(mark: Mark, markup: string): string;
  /** Puts the pieces of a line together. */
  line(markup: string): string;
  quote(lines: string[]): string;
  codeBlock(text: string, language: string): string;
}

const ZERO_WIDTH_SPACE = "\u200b";
const SOFT_HYPHEN = "\u00ad";
const WORD_JOINER = "\u2060";
/** Stands outside each mark until its line is whole. Control characters have been taken out of the text. */
const EDGE = "\0";

export const escapeAngles = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const withoutPings = (text: string) => text.replace(/@(?=everyone|here|channel)|(?<=<)@/g, `@${WORD_JOINER}`);

/** For text that is sent without markup, in which Telegram still finds names. */
export const withoutMentions = (text: string) =>
  withoutPings(text).replace(/(?<![\w/])@(?=\w)|<(?=!\w)/g, `$&${WORD_JOINER}`);

/** A mark counts only at the edge of a word, so one is made where there is none. */
const withEdges = (markup: string) =>
  markup.replace(/\0+/g, (edge, at: number) =>
    /\S/.test(markup[at - 1] ?? "") && /[^\s.,:;!?]/.test(markup[at + edge.length] ?? "")
      ? ZERO_WIDTH_SPACE
      : "",
  );

const between = (sign: string, markup: string) =>
  `${EDGE}${sign}${markup.replace(/^\0+|\0+$/g, "")}${sign}${EDGE}`;
const quoteLines = (lines: string[]) => lines.map((line) => `> ${line}`).join("\n");
const withoutFences = (text: string) =>
  text.replace(/``(?=`)/g, `\`${ZERO_WIDTH_SPACE}\`${ZERO_WIDTH_SPACE}`);

const TAGS = { bold: "b", italic: "i", strike: "s" };
const MOST_ENTITIES = 100;

const telegram: Dialect = {
  limit: 4_096,
  // It drops a link to a host without a dot, and the address with it.
  schemes: /^https?:\/\/[^/?#]+\.[^/?#]/i,
  keeps: (html) => html.split("</").length - 1 <= MOST_ENTITIES,
  // A name in code notifies nobody, and can still be copied.
  words: (text) => escapeAngles(text).replace(/(?<!\w)@(?:[\w@]+|$)/g, "<code>$&</code>"),
  code: (text) => `<code>${escapeAngles(text)}</code>`,
  link: (label, href) => `<a href="${escapeAngles(href)}">${escapeAngles(label)}</a>`,
  mark: (mark, html) => `<${TAGS[mark]}>${html}</${TAGS[mark]}>`,
  line: (html) => html,
  quote: (lines) => `<blockquote>${lines.join("\n")}</blockquote>`,
  codeBlock: (text, language) =>
    language
      ? `<pre><code class="language-${language}">${escapeAngles(text)}</code></pre>`
      : `<pre>${escapeAngles(text)}</pre>`,
};

// mrkdwn has no escapes. A sign that could open or close a mark is put inside an invisible word.
const SLACK_SIGN = /`|(?<![\p{L}\p{N}])[*_~](?! )|(?<! )[*_~](?![\p{L}\p{N}])/gu;
const slackWords = (text: string) =>
  escapeAngles(withoutPings(text)).replace(SLACK_SIGN, `${SOFT_HYPHEN}$&${SOFT_HYPHEN}`);

const slack: Dialect = {
  limit: 3_000,
  schemes: /^(https?:\/\/|mailto:)./i,
  words: slackWords,
  code: (text) => (text.includes("`") ? slackWords(text) : between("`", escapeAngles(text))),
  link: (label, href) => `<${escapeAngles(href)}${label === href ? "" : `|${slackWords(label)}`}>`,
  mark: (mark, markup) => between({ bold: "*", italic: "_", strike: "~" }[mark], markup),
  // Slack reads even an escaped ">" as a quote.
  line: (markup) => withEdges(markup).replace(/^(?=\s*&gt;)/, ZERO_WIDTH_SPACE),
  quote: quoteLines,
  codeBlock: (text) => `\`\`\`\n${withoutFences(escapeAngles(text))}\n\`\`\``,
};

const discordWords = (text: string) => withoutPings(text).replace(/[\\*_~`|[\]<]/g, "\\$&");

const discord: Dialect = {
  limit: 2_000,
  schemes: /^https?:\/\/./i,
  words: discordWords,
  code(text) {
    const code = withoutPings(text);
    return code.includes("`")
      ? between("``", code.replace(/^(?=`)|(?<=`)(?=`|$)/g, ZERO_WIDTH_SPACE))
      : between("`", code);
  },
  // The angle brackets keep it from being unfurled.
  link: (label, href) => (label === href ? `<${href}>` : `[${discordWords(label)}](<${href}>)`),
  mark: (mark, markup) => between({ bold: "**", italic: "_", strike: "~~" }[mark], markup),
  line: (markup) => withEdges(markup).replace(/^(\s*)([>#-])|^(\s*\d+)(\.)/, "$1$3\\$2$4"),
  quote: quoteLines,
  codeBlock: (text, language) => `\`\`\`${language}\n${withoutFences(withoutPings(text))}\n\`\`\``,
};

export const DIALECTS: Record<Surface, Dialect> = { telegram, slack, discord };
