import type { LanguageModelV3FunctionTool, LanguageModelV3Prompt } from "@ai-sdk/provider";
import { sizeOfText } from "@/engine/context/estimate-tokens";
import { measurePrompt, type PromptSize } from "@/engine/context/measure-prompt";
import { windowOf } from "@/engine/context/window";
import type { Model } from "@/engine/model/model";
import { NO_TOKENS } from "@/engine/model/usage";

/** What a provider puts before a prompt and bills for, such as its own instructions on using tools. */
const PREAMBLE_TOKENS = 800;

/** The most that any known model counts for a picture. */
const pictureTokens = ({ id }: Model) => (id.includes("gpt-4o-mini") ? 50_000 : 16_400);

/** Who is paid, and for what. A paid tool has no slot, and its `model` is the service that it buys. */
export interface Payee {
  slot: string;
  provider: string;
  model: string;
  /** It is bought with the owner's key. */
  ownerPays: boolean;
}

/** The most that a call can use and cost. */
export interface Quote extends Payee {
  inputTokens: number;
  outputTokens: number;
  /** Output beside that, which no limit can be sent for. */
  unlimitedTokens?: number;
  /** In micro-dollars, with no output and with all of it. Null when the price is not known. */
  price: { least: number; most: number } | null;
}

/** What a call is quoted on. */
export interface Order {
  prompt: LanguageModelV3Prompt;
  tools?: readonly LanguageModelV3FunctionTool[];
  maxOutputTokens: number;
  conversationId?: string;
  /** Anything else that the provider reads, such as the schema of the answer. */
  options?: object;
}

/** Below this the bound by bytes is near enough, and a picture is too large to fingerprint. */
const isWorthCounting = ({ mostTokens, files }: PromptSize) => mostTokens > 20_000 && files === 0;

/** A token for each byte is safe but about four times too many, so the provider's last count stands in where it can. */
function boundInput(model: Model, { prompt, tools, conversationId, options }: Order): number {
  const size = measurePrompt(prompt, tools);
  const counted =
    conversationId && isWorthCounting(size)
      ? model.counted.recall({ conversationId, prompt, tools })
      : undefined;
  const said = counted
    ? counted.tokens + measurePrompt(prompt.slice(counted.messages)).mostTokens
    : size.mostTokens + size.files * pictureTokens(model);
  const bound = said + PREAMBLE_TOKENS + (options ? sizeOfText(JSON.stringify(options)).mostTokens : 0);
  // A document's tokens cannot be told from its size, so it may fill the window.
  return size.hasDocument ? Math.max(bound, model.largestWindow) : bound;
}

/** Lets the conversation's next quote build on what the provider counted. */
export function noteCount(model: Model, { prompt, tools, conversationId }: Order, inputTokens: number): void {
  const size = measurePrompt(prompt, tools);
  // Some servers leave out of their count what they had cached.
  const plausible = inputTokens * 4 >= size.tokens;
  if (conversationId && plausible && isWorthCounting(size))
    model.counted.remember({ conversationId, prompt, tools }, inputTokens);
}

export function quoteCall(model: Model, order: Order): Quote {
  return quoteTokens(model, boundInput(model, order), order.maxOutputTokens);
}

/** For a prompt that fills the model's window, at the four bytes a token by which it would be bounded. */
export function quoteFullWindow(model: Model, maxOutputTokens: number): Quote {
  return quoteTokens(model, 4 * windowOf(model) + PREAMBLE_TOKENS, maxOutputTokens);
}

function quoteTokens(model: Model, inputTokens: number, outputTokens: number): Quote {
  const { slot, provider, id, ownerPays, unlimitedTokens } = model;
  const worst = (output: number) => {
    const usage = { ...NO_TOKENS, input: inputTokens, output: output + unlimitedTokens };
    // Writing to a provider's cache can cost more than plain input.
    const [plain, cached] = [model.costOf(usage), model.costOf({ ...usage, cacheWrite: inputTokens })];
    return plain === null || cached === null ? null : Math.max(plain, cached);
  };
  const [least, most] = [worst(0), worst(outputTokens)];
  const price = least === null || most === null ? null : { least, most };
  return { slot, provider, model: id, ownerPays, inputTokens, outputTokens, unlimitedTokens, price };
}
