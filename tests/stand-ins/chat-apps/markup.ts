// Each app's markup, read as the app reads it. Nothing here is shared with the code that writes it.

interface Entity {
  type: string;
  text: string;
  href?: string;
}

/** The visible text, and what is marked in it. */
export interface Read {
  text: string;
  entities: Entity[];
}

const visible = (text: string) => text.replace(/[\u200b\u2060\u00ad]/g, "");

function check(text: string, length: number, limit: number) {
  if (!text.isWellFormed()) throw new Error("text must be encoded in UTF-8");
  if (!visible(text).trim()) throw new Error("message text is empty");
  if (length > limit) throw new Error("message is too long");
}

const NAMED = { amp: "&", lt: "<", gt: ">", quot: '"' };
const decode = (text: string) => text.replace(/&(amp|lt|gt|quot);/g, (_, name) => NAMED[name]);

const TELEGRAM_TAGS = {
  b: "bold",
  strong: "bold",
  i: "italic",
  em: "italic",
  u: "underline",
  s: "strike",
  del: "strike",
  a: "link",
  code: "code",
  pre: "pre",
  blockquote: "quote",
};

/** Outside code and links, Telegram finds mentions by itself. */
const telegramMentions = (text: string): Entity[] =>
  [...text.matchAll(/(?<![\w/])@\w{3,32}/g)].map(([name]) => ({ type: "mention", text: name }));

export function parseTelegramHtml(html: string): Read {
  const refuse = (why: string) => new Error(`can't parse entities: ${why}`);
  const open: { tag: string; start: number; href?: string }[] = [];
  const entities: Entity[] = [];
  let text = "";
  let searched = "";
  for (const [token, closing, tag, attributes] of html.matchAll(
    /<(\/?)([\w-]+)((?: [\w-]+="[^"<>]*")*)>|[^<]+|</g,
  )) {
    if (token === "<") throw refuse("unsupported start tag");
    if (!tag) {
      if (/>|&(?!(amp|lt|gt|quot);)/.test(token)) throw refuse("a sign is not escaped");
      text += decode(token);
      searched += open.some((one) => ["a", "code", "pre"].includes(one.tag)) ? " " : decode(token);
    } else if (closing) {
      const last = open.pop();
      if (last?.tag !== tag) throw refuse(`unmatched end tag "${tag}"`);
      entities.push({ type: TELEGRAM_TAGS[tag], text: visible(text.slice(last.start)), href: last.href });
    } else {
      const within = open.map((one) => one.tag);
      if (!Object.hasOwn(TELEGRAM_TAGS, tag)) throw refuse(`unsupported start tag "${tag}"`);
      if (within.includes(tag) || within.includes("code") || (within.includes("pre") && tag !== "code")) {
        throw refuse(`"${tag}" cannot be nested here`);
      }
      const href = /href="([^"]*)"/.exec(attributes)?.[1];
      open.push({ tag, start: text.length, href: href && decode(href) });
    }
  }
  if (open.length) throw refuse(`can't find end tag corresponding to start tag "${open[0].tag}"`);
  check(text, text.length, 4096);
  return { text: visible(text), entities: [...entities.slice(0, 100), ...telegramMentions(searched)] };
}

/** A sticky pattern, and what it stands for: the entity's type, if any, its text, and its address. */
type Rule = [RegExp, (match: RegExpExecArray, inner: (text: string) => string) => Partial<Entity>];

function scan(markup: string, rules: Rule[], unescaped: (text: string) => string): Read {
  const entities: Entity[] = [];
  function read(source: string, isTop = false): string {
    let text = "";
    for (let at = 0; at < source.length; ) {
      let match: RegExpExecArray | null = null;
      const rule =
        /[a-zA-Z]/.test(source[at]) && source[at] !== "h"
          ? undefined
          : rules.find(([pattern]) => {
              if (pattern.multiline && !isTop) return false;
              pattern.lastIndex = at;
              match = pattern.exec(source);
              return match;
            });
      const found = rule ? rule[1](match, read) : { text: source[at] };
      if (found.type)
        entities.push({ type: found.type, text: visible(unescaped(found.text)), href: found.href });
      text += found.text;
      at += rule ? match[0].length : 1;
    }
    return text;
  }
  return { text: visible(unescaped(read(markup, true))), entities };
}

const marked = (pattern: RegExp, type: string): Rule => [
  pattern,
  (match, inner) => ({ type, text: inner(match[1]) }),
];
const verbatim = (pattern: RegExp, type?: string): Rule => [
  pattern,
  (match) => ({ type, text: match.at(-1) }),
];

const WORD = "[\\p{L}\\p{N}\\u00ad]";
const slackMark = (sign: string, type: string) =>
  marked(
    new RegExp(
      `(?<!${WORD})[${sign}](?=\\S)((?:<[^>]*>|\`[^\`\\n\\u00ad][^\`\\n]*\`|[^\\n<])+?)(?<=\\S)[${sign}](?!${WORD})`,
      "uy",
    ),
    type,
  );

const MRKDWN: Rule[] = [
  verbatim(/```\n?([\s\S]+?)\n?```/y, "pre"),
  verbatim(/(?<!\u00ad(?=`\u00ad))`([^`\n]+)`/y, "code"),
  marked(/^(?:>|&gt;) ?([^\n]*)/my, "quote"),
  verbatim(/<([@!#][^<>]*)>/y, "mention"),
  [
    /<([a-z]+:[^\s<>|]+)(?:\|([^<>\n]+))?>/iy,
    ([, href, label]) => ({ type: "link", text: label ?? href, href: decode(href) }),
  ],
  [
    /[<>]|&(?!(amp|lt|gt);)/y,
    ([sign]) => {
      throw new Error(`"${sign}" is not escaped`);
    },
  ],
  slackMark("*", "bold"),
  slackMark("_", "italic"),
  slackMark("~", "strike"),
];

/** `limit` is a section block's. A message's own text holds 40,000. */
function parseMrkdwn(markup: string, limit = 3000): Read {
  check(markup, markup.length, limit);
  return scan(markup, MRKDWN, decode);
}

/** What a mark may hold, in which its own sign does not end it. */
const HELD = "(?:\\\\[^]|``[^]+?``|`[^`]+`|<https?:[^\\s>]+>|[^\\\\`])+?";
const discordMark = (open: string, close: string, type: string) =>
  marked(new RegExp(`${open}(${HELD})${close}`, "iy"), type);

const DISCORD: Rule[] = [
  verbatim(/\\([^\da-z\s])/iy),
  verbatim(/```(?:[\w+#.-]*\n)?([\s\S]+?)\n?```/y, "pre"),
  verbatim(/(``?)([\s\S]*?[^`])\1(?!`)/y, "code"),
  marked(/^ *>(?:>>)? ([^\n]*)/my, "quote"),
  marked(/^ *(?:#{1,3}|-#) ([^\n]*)/my, "heading"),
  marked(/^ *(?:[-*]|\d+\.) ([^\n]*)/my, "item"),
  verbatim(/(<(?:@[!&]?|#)\d+>|@everyone|@here)/y, "mention"),
  [/<(https?:\/\/[^\s>]+)>/iy, ([, href]) => ({ type: "link", text: href, href })],
  [
    /\[((?:\\.|[^\\\]\n])+)\]\((?:<(https?:[^\s>]+)>|(https?:[^\s)]+))\)/iy,
    ([, label, quiet, href], inner) => ({ type: "link", text: inner(label), href: quiet ?? href }),
  ],
  discordMark("\\*\\*", "\\*\\*(?!\\*)", "bold"),
  discordMark("__", "__(?!_)", "underline"),
  discordMark("(?<![a-z\\d])_", "_(?!\\w)", "italic"),
  discordMark("\\*(?=\\S)", "\\*(?!\\*)", "italic"),
  discordMark("~~", "~~", "strike"),
  discordMark("\\|\\|", "\\|\\|", "spoiler"),
];

function parseDiscordMarkdown(markup: string): Read {
  check(markup, markup.length, 2000);
  return scan(markup, DISCORD, (text) => text);
}

/** Each gives the visible text, and throws on what its app would refuse. */
export const readMrkdwn = (markup: string, limit?: number) => parseMrkdwn(markup, limit).text;
export const readDiscordMarkdown = (markup: string) => parseDiscordMarkdown(markup).text;

export const PARSERS = { telegram: parseTelegramHtml, slack: parseMrkdwn, discord: parseDiscordMarkdown };
