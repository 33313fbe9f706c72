import { z } from "zod";
import { listFactsAbout } from "@/db/stores/facts";
import { AppError } from "@/engine/errors";
import { CORRECT_FACT, FACT_LIMITS, type Fact, FORGET_FACT, REMEMBER } from "@/engine/memory/fact";
import { readOutside } from "@/engine/turn/outside-content";
import { deleteFact } from "@/lib/facts/delete-fact";
import { type InTurn, saveFact, wordingOf } from "@/lib/facts/facts";
import { factText, factTopic } from "@/lib/facts/schemas";
import { defineTool, type ToolContext } from "../context";

const inTurn = ({ conversationId, turnId, answerSoFar }: ToolContext): InTurn => ({
  conversationId,
  answerId: turnId,
  untrusted: readOutside(answerSoFar()),
});

/** By its words, so that the user can see what an approval is for. */
const knownFact = z.string().trim().min(1).max(600).describe("Its exact words, as recalled or found.");

async function findByWords({ user }: ToolContext, words: string) {
  const [fact] = await listFactsAbout(user, [wordingOf(words)]);
  if (fact) return fact;
  throw new AppError(
    "not_found",
    "No fact has these words. Find it with search_memory, and copy its words exactly.",
  );
}

function describeSaved({ superseded, isNew }: { superseded: Fact[]; isNew: boolean }) {
  const replaced = superseded.map(({ text }) => ` It supersedes ${JSON.stringify(text)}.`).join("");
  return {
    text: isNew ? `Saved.${replaced}` : "That was remembered already.",
    untrusted: superseded.some(({ untrusted }) => untrusted),
  };
}

export const remember = defineTool({
  name: REMEMBER,
  description:
    "Save a lasting fact for later conversations, when the user asks or tells you something about themselves " +
    "that will matter again. find_tools has tools to search memory and to correct or forget a fact.",
  input: z.object({
    fact: factText.describe(`One statement that stands alone, of at most ${FACT_LIMITS.chars} characters.`),
    topic: factTopic
      .optional()
      .describe(
        'Only for what has one value at a time, such as "home city": it replaces the fact with that topic.',
      ),
  }),
  effect: "engine",
  core: true,
  summarize: ({ fact }) => `Remember: ${fact}`,
  run: async ({ fact, topic }, context) =>
    describeSaved(await saveFact(context.user, { text: fact, topic }, inTurn(context))),
});

export const correctFact = defineTool({
  name: CORRECT_FACT,
  description:
    "Correct or update a remembered fact in memory that is wrong or out of date. The user can still see the old one.",
  input: z.object({ fact: knownFact, correction: factText.describe("The whole fact as it now stands.") }),
  effect: "engine",
  summarize: ({ correction }) => `Correct a fact: ${correction}`,
  needsConsent: (_, { marked }) =>
    marked
      ? "This conversation has read outside content, and this replaces a fact that the agent remembers."
      : undefined,
  async run({ fact, correction }, context) {
    const { id, topic } = await findByWords(context, fact);
    return describeSaved(await saveFact(context.user, { text: correction, topic }, inTurn(context), id));
  },
});

export const forgetFact = defineTool({
  name: FORGET_FACT,
  description:
    "Forget a remembered fact: delete it from memory for good, when the user asks. The user confirms it.",
  input: z.object({ fact: knownFact }),
  effect: "engine",
  summarize: ({ fact }) => `Forget: ${fact}`,
  needsConsent: () => "This deletes the fact for good, and takes the messages that state it out of search.",
  async run({ fact }, context) {
    await deleteFact(context.user, (await findByWords(context, fact)).id, inTurn(context));
    return {
      text: "Forgotten. The conversations in which it came up still show it, until the user deletes them.",
    };
  },
});
