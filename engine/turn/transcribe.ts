import type { LanguageModelV3StreamPart, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import { cleanText } from "@/engine/text/clean-text";
import { readArguments } from "@/engine/tools/read-arguments";
import { summarizeCall } from "@/engine/tools/screen-call";
import { type ProsePart, type ToolPart, toolCallsOf } from "./entry";
import { addPart, entriesOf, type Turn } from "./turn";

const USABLE_CALL_ID = /^[\w-]{1,64}$/;
const ENDS_IN_HALF_A_CHARACTER = /[\ud800-\udbff]$/;

interface Block {
  /** Unset until there is something to keep. */
  at?: number;
  /** The first half of a character whose second half is in the next delta. */
  held: string;
}

function mergeMetadata(earlier: SharedV3ProviderMetadata | undefined, later: SharedV3ProviderMetadata) {
  const merged = Object.entries(later).map(([provider, fields]) => [
    provider,
    { ...earlier?.[provider], ...fields },
  ]);
  return { ...earlier, ...Object.fromEntries(merged) } as SharedV3ProviderMetadata;
}

/** Writes one model call's stream into the turn's answer. */
export function transcribe<Context>(turn: Turn<Context>, wordsOnly: boolean) {
  const { journal } = turn;
  const blocks = new Map<string, Block>();
  const drafts = new Map<string, { at: number; callId: string }>();

  function write(type: ProsePart["type"], id: string, delta: string, metadata?: SharedV3ProviderMetadata) {
    const block = blocks.get(`${type}:${id}`) ?? { held: "" };
    blocks.set(`${type}:${id}`, block);
    const arrived = block.held + delta;
    block.held = ENDS_IN_HALF_A_CHARACTER.test(arrived) ? arrived.slice(-1) : "";
    const text = cleanText(block.held ? arrived.slice(0, -1) : arrived);
    if (!text && !metadata) return;

    block.at ??= addPart(turn, { type, text: "" });
    const { at } = block;
    if (text) journal.emit({ type: "append", at, text });
    const part = journal.parts[at] as ProsePart;
    const providerMetadata = metadata && mergeMetadata(part.providerMetadata, metadata);
    if (providerMetadata && JSON.stringify(providerMetadata) !== JSON.stringify(part.providerMetadata)) {
      journal.emit({ type: "put", at, part: { ...part, providerMetadata } });
    }
  }

  /** Some servers number every round's calls from zero, and others refuse a history that repeats an id. */
  function uniqueCallId(id: string): string {
    // A sub-agent cannot see which ids the rest of the conversation has used.
    const taken = turn.parent || toolCallsOf(entriesOf(turn)).some(({ callId }) => callId === id);
    return USABLE_CALL_ID.test(id) && !taken ? id : `call_${turn.newId()}`;
  }

  function callPart(callId: string, toolName: string, state: ToolPart["state"]): ToolPart {
    // Providers refuse a history with any other characters in a tool's name.
    const name = toolName.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";
    return { type: "tool", callId, name, input: {}, summary: name, state };
  }

  function propose(streamed: Extract<LanguageModelV3StreamPart, { type: "tool-call" }>) {
    const { at, callId } = drafts.get(streamed.toolCallId) ?? {
      at: journal.parts.length,
      callId: uniqueCallId(streamed.toolCallId),
    };
    drafts.delete(streamed.toolCallId);
    const json = turn.redact(streamed.input);
    const call = { ...callPart(callId, streamed.toolName, "proposed"), ...readArguments(json) };
    if (json !== streamed.input) call.heldSecret = true;
    const summary = summarizeCall(call, turn.tools);
    journal.emit({
      type: "put",
      at,
      part: { ...call, summary, providerMetadata: streamed.providerMetadata },
    });
  }

  return (part: LanguageModelV3StreamPart): void => {
    switch (part.type) {
      case "text-start":
      case "text-end":
      case "reasoning-start":
      case "reasoning-end":
      case "text-delta":
      case "reasoning-delta": {
        const type = part.type.startsWith("text") ? "text" : "reasoning";
        write(type, part.id, "delta" in part ? part.delta : "", part.providerMetadata);
        // An id may be used again for a later block.
        if (part.type.endsWith("-end")) blocks.delete(`${type}:${part.id}`);
        break;
      }
      case "tool-input-start":
        if (!wordsOnly && !part.providerExecuted) {
          const callId = uniqueCallId(part.id);
          drafts.set(part.id, { callId, at: addPart(turn, callPart(callId, part.toolName, "drafting")) });
        }
        break;
      case "tool-call":
        if (!wordsOnly && !part.providerExecuted) propose(part);
        break;
      case "source":
        if (part.sourceType === "url") {
          addPart(turn, {
            type: "source",
            url: cleanText(part.url),
            title: part.title && cleanText(part.title),
          });
        }
        break;
    }
  };
}
