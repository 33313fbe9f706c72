import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import { AppError } from "@/engine/errors";
import { clipLine } from "@/engine/text/clip";
import { withoutThinking } from "@/engine/text/without-thinking";
import { AUTOMATION_LIMITS } from "./automation";

const { steps: MOST_STEPS, stepChars, nameChars } = AUTOMATION_LIMITS;

export const PLAN_INSTRUCTIONS =
  "Turn the user's spec into a plan for an agent that can read and write files, run commands, and search and read " +
  `the web. Write a numbered list of at most ${MOST_STEPS} steps and nothing else, in the spec's language. Each step is ` +
  "one instruction whose result can be checked. Use as few as the spec needs, leave nothing out, and add nothing. " +
  "Do not carry the spec out.";

export const planPrompt = (spec: string): LanguageModelV3Prompt => [
  { role: "system", content: PLAN_INSTRUCTIONS },
  { role: "user", content: [{ type: "text", text: spec }] },
];

const NUMBERED = /^(?: ?|#{1,6} )\**(?:step )?(\d{1,3})[.):]\**\s+(\S.*)$/i;
const FENCE = /^\s*(```|~~~)/;

/** The items of a numbered list, each with the lines that belong to it. */
function itemsOf(text: string): string[] {
  const items: string[][] = [];
  let [inCode, afterBlank, ended] = [false, false, false];
  for (const line of text.split(/\r?\n/)) {
    const [, number, words = ""] = (!inCode && NUMBERED.exec(line)) || [];
    // Some models number every item 1.
    const isNext = Number(number) === items.length + 1 || Number(number) === 1;
    if (isNext) items.push([words]);
    // A paragraph of its own after an item is the model's remark.
    ended = !isNext && (ended || (afterBlank && !inCode && /^[^\s*`~-]/.test(line)));
    if (!isNext && !ended) items.at(-1)?.push(line);
    if (FENCE.test(line)) inCode = !inCode;
    afterBlank = line.trim() === "";
  }
  return items.map((lines) => lines.join("\n").trim());
}

/** Throws rather than drop a step, or a part of one. */
export function readPlan(reply: string): string[] {
  const steps = itemsOf(withoutThinking(reply).replace(/^```\w*\n([\s\S]*)\n```$/, "$1"));
  const refuse = (why: string) =>
    new AppError("invalid", `The model's plan ${why} Try again, or split the spec.`);
  if (steps.length === 0) throw refuse("was not a list of steps.");
  if (steps.length > MOST_STEPS) throw refuse(`has ${steps.length} steps, and ${MOST_STEPS} is the most.`);
  if (steps.some(({ length }) => length > stepChars))
    throw refuse(`has a step of over ${stepChars} characters.`);
  return steps;
}

/** Its first heading, or else its first words. */
export function nameOfSpec(spec: string): string {
  const body = spec.replace(/^---\n[\s\S]*?\n---\n/, "");
  const heading = /^#{1,3} +(\S.*)$/m.exec(body.replace(/```[\s\S]*?```/g, ""))?.[1];
  return clipLine(heading ?? body.trim().split("\n")[0] ?? "", nameChars) || "Automation";
}
