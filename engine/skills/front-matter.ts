import { AppError } from "@/engine/errors";
import { isMap } from "@/engine/is-map";
import { SKILL_LIMITS } from "./skill";

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
const KEY = /^([\p{L}_][\p{L}\p{N}_.-]*)[ \t]*:(?!\/\/)/u;
/** Prose, in which YAML would take `[a draft]` for a list and ` #general` for a comment. */
const PROSE_KEYS = ["name", "description"];
const MOST_KEYS = 100;

type Values = Map<string, unknown>;

function split(text: string): { front: string; body: string } {
  const opening = OPENING.exec(text);
  if (!opening) {
    throw new AppError(
      "invalid",
      "It has no front matter, and so no name. Begin it with a name: and a description: between two lines of ---.",
    );
  }
  const rest = text.slice(opening[0].length);
  const closing = CLOSING.exec(rest);
  if (!closing)
    throw new AppError("invalid", "Its front matter has no closing line of ---. It may be cut off.");
  if (closing.index > SKILL_LIMITS.frontMatterChars) {
    const most = SKILL_LIMITS.frontMatterChars.toLocaleString("en");
    throw new AppError("too_large", `Its front matter is longer than ${most} characters.`);
  }
  return { front: rest.slice(0, closing.index), body: rest.slice(closing.index + closing[0].length) };
}

/** Undefined if it is no YAML map. A scalar is the text that was written, so `1.0` stays "1.0". */
async function readYaml(source: string): Promise<Values | undefined> {
  const { parse } = await import("yaml");
  try {
    const typed: unknown = parse(source, { logLevel: "error" });
    if (!isMap(typed)) return undefined;
    // An anchor may hold itself, which nothing after this could store.
    JSON.stringify(typed);
    return new Map(
      Object.entries(asWritten(typed, parse(source, { schema: "failsafe", logLevel: "error" }))),
    );
  } catch {
    return undefined;
  }
}

/** Deeper values keep their types, since they are stored as JSON. */
function asWritten(typed: object, written: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(typed).map(([key, value]) => {
      const text = written[key];
      if (key === "metadata" && isMap(value) && isMap(text)) return [key, asWritten(value, text)];
      return [key, typeof text === "string" ? text : value];
    }),
  );
}

/** Each key at the left margin, with all that is written up to the next. */
function blocksOf(front: string): Map<string, string> {
  const blocks = new Map<string, string>();
  let key: string | undefined;
  for (const line of front.split("\n")) {
    const start = KEY.exec(line);
    key = start?.[1] ?? key;
    if (key === undefined || line.startsWith("#")) continue;
    blocks.set(key, start ? line.slice(start[0].length) : `${blocks.get(key)}\n${line}`);
  }
  return blocks;
}

const asPlainText = (block: string) =>
  block
    .replace(/^[ \t]*[|>][+-]?[ \t]*\n/, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2");

async function readKeyByKey(blocks: Map<string, string>, warnings: string[]): Promise<Values> {
  const values: Values = new Map();
  const plain: string[] = [];
  for (const [key, block] of blocks) {
    const read = await readYaml(`${key}: ${block.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length))}`);
    if (!read) plain.push(key);
    values.set(key, read ? read.get(key) : asPlainText(block));
  }
  const how = plain.length > 0 ? `${plain.join(", ")} was read as plain text` : "it was read key by key";
  if (blocks.size > 0) warnings.push(`Its front matter is not valid YAML, so ${how}.`);
  return values;
}

/** Takes a SKILL.md apart. What a YAML parser refuses is read as its author will have meant it, with a warning. */
export async function readFrontMatter(text: string) {
  const { front: written, body } = split(text);
  const front = written.replace(/^(?:name|description)(?=[ \t]*:)/gim, (key) => key.toLowerCase());
  const warnings: string[] = [];
  const blocks = blocksOf(front);
  if (blocks.size > MOST_KEYS)
    throw new AppError("too_large", `Its front matter has more than ${MOST_KEYS} keys.`);
  const values = (await readYaml(front)) ?? (await readKeyByKey(blocks, warnings));
  for (const key of PROSE_KEYS) {
    const block = blocks.get(key);
    if (block === undefined) continue;
    const losesWords = /^\s*[^\s"'|>].*[ \t]#\S/.test(block) || typeof values.get(key) !== "string";
    if (losesWords) values.set(key, asPlainText(block));
  }
  return { values, body, warnings };
}
