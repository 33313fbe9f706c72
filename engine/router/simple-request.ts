import { type Entry, isToolPart, textOf } from "@/engine/turn/entry";

const LONGEST_CHARS = 200;
/** Code, an address, a path, or several lines. */
const LOOKS_TECHNICAL = /[`{}\\\n]|:\/\/|\w\.\w{2,4}\b|\w\/\w/;
const ASKS_FOR_WORK =
  /\b(write|draft|build|create|implement|fix|debug|refactor|analy[sz]e|compare|prove|derive|solve|plan|design|research|review|explain|why|step by step|continue|go on)\b/i;

/** A short, plain message that does not follow on from work with tools. It errs towards "no". */
export function isSimpleRequest(history: readonly Entry[]): boolean {
  const [before, message] = [history.at(-2), history.at(-1)];
  if (!message || message.parts.some(({ type }) => type !== "text")) return false;
  if (before && (before.role === "user" || before.outcome !== "done" || before.parts.some(isToolPart)))
    return false;
  const text = textOf(message.parts).trim();
  return text.length <= LONGEST_CHARS && !LOOKS_TECHNICAL.test(text) && !ASKS_FOR_WORK.test(text);
}
