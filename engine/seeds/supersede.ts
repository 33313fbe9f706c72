import { CORRECT_FACT, REMEMBER } from "@/engine/memory/fact";
import { subjectsOf } from "@/engine/memory/subjects";
import { type AnswerPart, allCallsOf } from "@/engine/turn/entry";
import { withLines } from "./lines";
import type { Line, Seed } from "./seed";

const FACT_ARGUMENTS: Record<string, string> = { [REMEMBER]: "fact", [CORRECT_FACT]: "correction" };

/** The facts that an answer saved. */
export const factsSavedIn = (parts: readonly AnswerPart[]): string[] =>
  allCallsOf(parts).flatMap(({ name, state, input }) => {
    const argument = Object.hasOwn(FACT_ARGUMENTS, name) && state === "done" && FACT_ARGUMENTS[name];
    const fact = argument && (input as Record<string, unknown>)[argument];
    return typeof fact === "string" ? fact : [];
  });

/** Of a line that holds only the user's words. */
const subjectsIn = (text: string) =>
  text.includes(" Agent: ") ? [] : subjectsOf(text.replace(/^User: /, ""), null);

/** "I live in Hamburg" ends "I live in Marseille", unless the user typed that into the seed or pinned it. */
export function withoutSuperseded(seeds: readonly Seed[], newer: readonly string[]): readonly Seed[] {
  const subjects = newer.flatMap(subjectsIn);
  if (subjects.length === 0) return seeds;
  const holds = ({ text, sources }: Line) =>
    sources.length === 0 ||
    newer.includes(text) ||
    !subjectsIn(text).some((subject) => subjects.includes(subject));
  return seeds.map((seed) =>
    seed.pinned || seed.lines.every(holds) ? seed : withLines(seed, seed.lines.filter(holds)),
  );
}
