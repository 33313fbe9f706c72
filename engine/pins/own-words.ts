import { words } from "./phrases";

/** Stands for a character that is quoted within a line, and for one that is pasted. */
const QUOTED = "\uE000";
export const PASTED = "\uE001";

const BLOCKS = [
  /(`{3,}|~{3,}|"""|''')[\s\S]*?(?:\1|$)/g,
  /(?<![^\n]) {0,3}<([a-z][\w-]{0,30})(?: [^<>\n]{0,200})?>[\s\S]*?(?:<\/\1>|$)/gi,
  /^[ \t]{0,3}>.*(?:\n[^\n]+)*/gm,
  /^(?: {4}|\t)(?![ \t]*(?:[-*•+]|\d+[.)]) ).*/gm,
];

/** A quotation that is never closed runs to the end. An inch sign or an apostrophe opens none. */
const QUOTES =
  /(?<!\d)"[^"]*"?|“[^”]*”?|„[^“”]*[“”]?|«[^»]*»?|»[^«]*«?|「[^」]*」?|『[^』]*』?|`[^`\n]*`|(?<![\p{L}\p{N}])['‘](?:[^'’\n]|['’](?=\p{L})){1,2000}['’]/gu;

const MAIL_START = new RegExp(
  [
    "^[ \\t*]{0,8}(?:from|to|cc|subject|sent|date|fwd?|re|von|an|betreff|de|objet|asunto|发件人|主题|件名) ?[:：]",
    "^[ \\t]{0,8}(?:[-_=*]{3,}|begin forwarded message)",
    "^(?:dear|sehr geehrter?|liebe[rs]?|chers?|chère|estimad[oa]s?) [^\\n.!?]{1,40}(?:[,:]|$)",
    "^(?:hi|hello|hey|hallo|bonjour|hola) (?!a0p|there|again)[^\\n.!?,]{1,40},[ \\t]*$",
    "^(?:hi|hello|hey) (?:all|team|everyone|folks)",
    "^\\[[^\\]\\n]{0,20}\\d\\d:\\d\\d[^\\]\\n]{0,20}\\]",
  ].join("|"),
  "imu",
);

const SIGN_OFF =
  /^(?:(?:best|kind|warm) (?:regards|wishes)|regards|(?:yours )?sincerely|cordialement|mit freundlichen grüßen|atentamente|(?:best|cheers|thanks),(?=\n\p{L}+[ \p{L}]{0,30}$)|sent from my \w+),?[ \t]*$/imu;

const ASKS_ABOUT_TEXT = words(
  "summari[sz]e|translate|proofread|rewrite|rephrase|reply to|respond to|tl;?dr|pasted?|forwarded|" +
    "résume[rz]?|tradui(?:s|re|sez)|resum[ea]|tradu(?:ce|za|ci)|übersetze?|zusammen(?:fassen)?|переведи",
);
const NAMES_TEXT = words(
  "e-?mails?|mails?|messages?|letter|memo|text|article|post|transcript|document|page|review|comment|" +
    "wrote|writes|said|says|sent|got|received|read|reads|this|following|below|here(?:['’]s| is)|schrieb|écrit|escribió",
);
const INTRODUCES = new RegExp(
  `${ASKS_ABOUT_TEXT}|${NAMES_TEXT}|翻译|总结|邮件|翻訳|要約|メール|번역|요약`,
  "iu",
);
const POINTS_AHEAD = new RegExp(
  `${ASKS_ABOUT_TEXT}|${words("below|the following|this (?:e-?)?mail")}|${words("this")}.{0,60}\\?`,
  "iu",
);
const POINTS_BACK = new RegExp(
  `${words("the above|(?:text|mail|email|message) above")}|${ASKS_ABOUT_TEXT} (?:this|that|it)`,
  "iu",
);

const NAMES_RULE = new RegExp(words("rules?|remember|preferences?"), "iu");
const ASKS = new RegExp(`${ASKS_ABOUT_TEXT}|${words("e-?mail|mail|wrote|sent|said|says")}`, "iu");

const fill = (mark: string) => (text: string) => text.replace(/[^\n]/g, mark);

/** A full stop just inside the closing mark also ends the sentence, unless that goes on in lower case. */
function blotQuote(quote: string, at: number, text: string): string {
  const next = text.slice(at + quote.length, at + quote.length + 2);
  const blotted = fill(QUOTED)(quote);
  return quote.at(-2) === "." && !/ \p{Ll}/u.test(next) ? `${blotted.slice(0, -1)}.` : blotted;
}

/** Tags within a line are quotation marks if they are closed, and otherwise just words. */
function blotTagged(text: string): string {
  let own = text;
  for (const name of new Set(
    Array.from(text.matchAll(/<\/([a-z][\w-]{0,30})>/gi), ([, tag]) => tag).slice(0, 100),
  )) {
    const from = own.indexOf(`<${name}`);
    const to = own.lastIndexOf(`</${name}>`);
    if (from >= 0 && from < to) own = own.slice(0, from) + fill(QUOTED)(own.slice(from, to)) + own.slice(to);
  }
  return own;
}

/**
 * The text, at the same length, with all that is quoted, fenced or part of a mail blotted out.
 * When in doubt it blots: a rule that was missed can be pinned by hand, but a stranger's would be obeyed.
 */
export function ownWords(text: string): string {
  const unfenced = BLOCKS.reduce((rest, block) => rest.replace(block, fill(PASTED)), text);
  const own = blotTagged(unfenced).replace(QUOTES, blotQuote);
  const header = own.search(MAIL_START);
  const lastParagraph = own.trimEnd().lastIndexOf("\n\n");
  const askedAfterwards = lastParagraph > 0 && POINTS_BACK.test(own.slice(lastParagraph));
  const blot = (from: number, to = own.length) =>
    own.slice(0, from) + fill(PASTED)(own.slice(from, to)) + own.slice(to);
  if (header >= 0) return blot(header);
  if (SIGN_OFF.test(own)) return blot(0);
  return askedAfterwards ? blot(0, lastParagraph) : own;
}

/** "Summarise this mail:" hands the rest of the message over to somebody else. */
export function introducesPaste(sentence: string, endsLine: boolean): boolean {
  const colon = sentence.search(/:(?:\s|$)|：/);
  const lead = sentence.slice(0, Math.max(0, colon));
  if (NAMES_RULE.test(lead) && !ASKS.test(lead)) return false;
  if (INTRODUCES.test(lead)) return true;
  return endsLine && POINTS_AHEAD.test(sentence);
}
