import type { LanguageModelV3CallOptions, LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { readStanding } from "@/db/stores/standing";
import { outputLimit } from "@/engine/context/window";
import type { Notice } from "@/engine/turn/chat-message";
import { openModel } from "@/lib/providers/open-model";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { Message } from "./messages";
import { defaultSlotOf, findSlot } from "./models";
import { toPrompt } from "./to-prompt";

/** One call to a slot's model, with no agent and no stored conversation. */
export interface PlainRequest {
  /** A slot's key or its model's id. */
  model?: string;
  messages: Message[];
  maxTokens?: number;
  tools?: LanguageModelV3FunctionTool[];
  options: Omit<LanguageModelV3CallOptions, "prompt" | "tools" | "maxOutputTokens">;
}

const MENDED: Notice = {
  level: "hmmm",
  code: "text_mended",
  text: "A message held a NUL byte or half of a character, which was sent as �.",
};
const REDACTED: Notice = {
  level: "hmmm",
  code: "secret_removed",
  text: "A message held one of a0p's keys or tokens, which was not sent.",
};

/** What would be sent, and to which model. An answer and its estimate both start here. */
export async function preparePlainCall(user: UserRuntime, request: PlainRequest) {
  const [{ slots, redact }, { settings }] = await Promise.all([
    resolveSlots(user.runtime, user),
    readStanding(user),
  ]);
  const slot = request.model ? findSlot(slots, request.model) : defaultSlotOf(slots, settings.chatSlot);
  const model = await openModel(user.runtime, slot);
  const notices = new Set<Notice>();
  if (request.messages.some(({ content }) => content.some((part) => part.type === "text" && part.mended)))
    notices.add(MENDED);
  const prompt = toPrompt(request.messages, model, (text) => {
    const safe = redact(text);
    if (safe !== text) notices.add(REDACTED);
    return safe;
  });
  const asked = request.maxTokens ?? outputLimit(model, settings.answerTokens);
  // Clients send a huge limit to mean none, and a call that they then leave is charged all that it reserved.
  const maxOutputTokens = Math.min(asked, model.contextWindow ?? asked);
  if (maxOutputTokens < asked) {
    const text = `The output limit was lowered to ${maxOutputTokens} tokens, the window of ${model.name}.`;
    notices.add({ level: "hmmm", code: "limit_lowered", text });
  }
  return { model, prompt, maxOutputTokens, settings, redact, notices: [...notices] };
}
