import type { LanguageModelV3FunctionTool, LanguageModelV3Message } from "@ai-sdk/provider";
import type { Entry } from "@/engine/turn/entry";
import { asideOf } from "./aside";
import { type Block, type BlockReader, type Exchange, toExchanges } from "./blocks";
import { estimateTokens } from "./estimate-tokens";
import { type FittedHistory, fitHistory } from "./fit-history";
import { measurePrompt } from "./measure-prompt";
import { type OpeningMaterial, openingOf } from "./opening";
import { addSizes, type PromptSizes, type Section, shareOut } from "./prompt-sizes";

const LONGEST_SUMMARY = 2000;
const SHORTEST_SUMMARY = 200;

interface Material extends OpeningMaterial {
  system: string;
  /** What `system` is made of. Without them, all of it counts as fixed. */
  sections?: readonly Section[];
  /** The newest message ends with the engine's note. */
  hasNote?: boolean;
  /** The words before that note that tell of earlier stages. */
  briefing?: string;
  /** From memory, for this turn alone. */
  brought?: readonly Section[];
  tools: LanguageModelV3FunctionTool[];
  /** Those after the summary, oldest first, ending with the answer in progress. */
  entries: readonly Entry[];
  reader: BlockReader;
  usableTokens: number;
}

export interface Assembled extends Omit<FittedHistory, "exchanges"> {
  prompt: LanguageModelV3Message[];
  /** The estimate of the prompt and its tools. It passes `usableTokens` only if nothing more can be taken out. */
  tokens: number;
  /** Of the instructions, the standing rules and the tools, which are never shortened. */
  fixedTokens: number;
  /** They add up to `tokens`. */
  sizes: PromptSizes;
  /** How long a summary for this prompt should be. */
  summaryTokens: number;
}

type Added = Pick<Material, "hasNote" | "briefing">;

function sizesOfMessage({ entry, tokens, bulk }: Block, { hasNote, briefing }: Added): PromptSizes {
  const last = entry.parts.at(-1);
  const note: Section[] = hasNote && last?.type === "text" ? [{ part: "note", text: last.text }] : [];
  const told = entry.parts.at(hasNote ? -2 : -1);
  const stages: Section[] = briefing && told?.type === "text" ? [{ part: "stages", text: told.text }] : [];
  return { ...shareOut(tokens - bulk, [...stages, ...note], "message"), files: bulk };
}

/** The exchanges' messages and their sizes, in one pass, since a history can be long. */
function layOut(exchanges: readonly Exchange[], aside: LanguageModelV3Message[], added: Added) {
  const messages: LanguageModelV3Message[] = [];
  const current = exchanges.at(-1);
  const question = current?.[0];
  let [tokens, earlier, steps, files, output] = [0, 0, 0, 0, 0];
  for (const exchange of exchanges) {
    if (exchange === current) messages.push(...aside);
    for (const block of exchange) {
      messages.push(...block.messages);
      tokens += block.tokens;
      if (block === question) continue;
      if (exchange === current) steps += block.tokens - block.bulk;
      else earlier += block.tokens - block.bulk;
      if (block.entry.role === "user") files += block.bulk;
      else output += block.bulk;
    }
  }
  const sizes = addSizes({ earlier, files, output, steps }, question ? sizesOfMessage(question, added) : {});
  return { messages, tokens, sizes };
}

export function assemblePrompt(material: Material): Assembled {
  const { system, sections = [], tools, summary, entries, reader, usableTokens } = material;
  const head: LanguageModelV3Message = { role: "system", content: system };
  const systemTokens = measurePrompt([head]).tokens;
  const toolTokens = measurePrompt([], tools).tokens;
  const fixedTokens = systemTokens + toolTokens;
  const free = usableTokens - fixedTokens;
  const opening = openingOf(material, free, reader);
  const aside = asideOf(material.brought ?? []);
  const summaryTokens = Math.max(Math.min(Math.floor(free / 6), LONGEST_SUMMARY), SHORTEST_SUMMARY);

  const { exchanges, ...fitted } = fitHistory(toExchanges(entries, reader), {
    room: free - opening.tokens - aside.tokens,
    // A new summary takes the old one's place, and needs room only for what it adds.
    summaryTokens: Math.max(summaryTokens - estimateTokens(summary?.text ?? ""), 0),
    reader,
  });
  const history = layOut(exchanges, aside.messages, material);
  return {
    ...fitted,
    prompt: [head, ...opening.messages, ...history.messages],
    tokens: fixedTokens + opening.tokens + aside.tokens + history.tokens,
    sizes: addSizes(
      shareOut(systemTokens, sections, "fixed"),
      { tools: toolTokens },
      opening.sizes,
      aside.sizes,
      history.sizes,
    ),
    fixedTokens,
    summaryTokens,
  };
}
