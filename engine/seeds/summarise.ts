import { countShared } from "@/engine/edcm/text/words";
import { guidanceOf } from "@/engine/guidance/guidance";
import { MEMORY_TOOLS } from "@/engine/memory/fact";
import { clipLine } from "@/engine/text/clip";
import { allCallsOf } from "@/engine/turn/entry";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import {
  ABOUT_THE_USER,
  ASKS_TO_EXPLAIN,
  FOR_NOW,
  NAMES_ERROR,
  NAMES_TIW,
  QUESTION,
  SMALL_TALK,
} from "./keywords";
import { topicsOfLine } from "./line-topics";
import { PREFERENCES, SEED_KINDS, type Seed } from "./seed";
import { answerSentences, ownSentences, type Sentence } from "./sentences";
import { overlap, type Topics, topicsOf } from "./topics";

const SEED = { topics: 1, tools: 2, knowledge: 4, errors: 5, tiw: 6, research: 7 };
const CHARS = { aboutTheUser: 200, asked: 110, answered: 120 };
const MOST_TOOLS = 3;

/** Says whose words follow. */
export const SPEAKER = /\b(?:User|Agent|Tools): /g;

const UNENDED = /(?<=[\p{L}\p{N}]) (?=(?:Agent|Tools): )/u;

export interface TurnSummary {
  /** The seed that it goes to. */
  index: number;
  text: string;
  untrusted: boolean;
}

/** The first kind of thing that the user said of themselves, in at most two sentences. */
function aboutTheUser(sentences: readonly Sentence[]) {
  const statements = sentences.filter(({ own }) => !QUESTION.test(own));
  for (const [index, keywords] of ABOUT_THE_USER) {
    const said = statements.filter(
      ({ own }) => keywords.test(own) && !(index === PREFERENCES && FOR_NOW.test(own)),
    );
    if (said.length > 0)
      return {
        index,
        words: said
          .slice(0, 2)
          .map(({ text }) => text)
          .join(" "),
      };
  }
  return undefined;
}

/** The sentence that shares most with the request and adds something to it. */
function gistOf(answer: string, asked: Topics): string | undefined {
  const scored = answerSentences(answer)
    .filter(({ text, topics }) => !/[?？:]$/.test(text) && [...topics].some((topic) => !asked.has(topic)))
    .map(({ text, topics }) => ({ text, score: countShared(topics, asked) }));
  return scored.sort((a, b) => b.score - a.score)[0]?.text;
}

/** An answer that repeats what memory told it must not be a second copy, which would outlive a deletion. */
function mayEcho(gist: string, parts: FinishedTurn["parts"], seeds: readonly Seed[]): boolean {
  const guidance = guidanceOf(parts);
  // The words of what was recalled are not at hand to compare.
  if (guidance?.recalled?.length) return true;
  const topics = topicsOf(gist);
  const told = (guidance?.seeds?.injected ?? []).flatMap(({ index, lines }) =>
    lines.map((id) => seeds[index]?.lines.find((line) => line.id === id)),
  );
  // One that is gone may have just been deleted.
  return told.some((line) => !line || overlap(topics, topicsOfLine(line).topics) >= 0.5);
}

/** A seed that the user has named for a subject takes what is said of it. */
function byLabel(seeds: readonly Seed[], text: string): number | undefined {
  const named = seeds.filter(
    ({ index, label }) => index !== PREFERENCES && label !== SEED_KINDS[index]?.label,
  );
  return named.find(({ label, enabled }) => enabled && overlap(topicsOf(label), topicsOf(text)) >= 0.5)
    ?.index;
}

function bySubject(request: string, untrusted: boolean, usedTools: boolean): number {
  if (NAMES_TIW.test(request)) return SEED.tiw;
  if (untrusted) return SEED.research;
  if (NAMES_ERROR.test(request)) return SEED.errors;
  if (usedTools) return SEED.tools;
  return ASKS_TO_EXPLAIN.test(request) ? SEED.knowledge : SEED.topics;
}

/** One or two of a turn's own sentences, and the seed that they belong to. Small talk leaves none. */
export function summariseTurn(
  { memorable, parts, outcome }: FinishedTurn,
  seeds: readonly Seed[],
): TurnSummary | undefined {
  const calls = allCallsOf(parts).filter(({ state }) => state === "done");
  // A fact is corrected and forgotten where it is kept, so a seed must not hold a second copy.
  if (!memorable || calls.some(({ name }) => MEMORY_TOOLS.includes(name))) return undefined;
  const sentences = ownSentences(memorable.request).filter(({ own }) => !SMALL_TALK.test(own));

  const personal = aboutTheUser(sentences);
  if (personal) {
    const index =
      personal.index === PREFERENCES ? PREFERENCES : (byLabel(seeds, personal.words) ?? personal.index);
    return { index, text: `User: ${clipLine(personal.words, CHARS.aboutTheUser)}`, untrusted: false };
  }

  const [main] = sentences.toSorted((a, b) => b.topics.size - a.topics.size);
  if (!main || main.topics.size < 2) return undefined;
  const found = outcome === "done" ? gistOf(memorable.answer, main.topics) : undefined;
  const gist = found && !mayEcho(found, parts, seeds) ? found : undefined;
  const tools = [...new Set(calls.map(({ name }) => name))].filter((name) => name !== "find_tools");
  const untrusted = memorable.untrusted && gist !== undefined;
  const request = sentences.map(({ text }) => text).join(" ");
  const index = byLabel(seeds, request) ?? bySubject(request, untrusted, tools.length > 0);
  const pieces = [
    `User: ${clipLine(main.text, CHARS.asked)}`,
    index === SEED.tools && tools.length > 0 && `Tools: ${tools.slice(0, MOST_TOOLS).join(", ")}.`,
    gist && `Agent: ${clipLine(gist, CHARS.answered)}`,
  ];
  return { index, text: pieces.filter(Boolean).join(" ").replace(UNENDED, ". "), untrusted };
}
