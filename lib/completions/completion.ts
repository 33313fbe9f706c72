import { z } from "zod";
import type { Metered } from "@/engine/model/usage";
import type { Notice } from "@/engine/turn/chat-message";
import type { ToolCall } from "./messages";

export const finishReason = z.enum(["stop", "length", "tool_calls", "content_filter"]);

export const notices = z
  .array(z.object({ code: z.string(), text: z.string() }))
  .describe("What a0p did differently from what was asked (hmmm)");

export const costMicros = z
  .number()
  .nullable()
  .describe("Millionths of a US dollar; null if the price is not known");

/** A piece of an answer, as it is written. */
export type Piece = { type: "text" | "reasoning"; text: string } | { type: "tool-call"; call: ToolCall };

export interface Completion {
  text: string;
  reasoning: string;
  toolCalls: ToolCall[];
  finishReason: z.output<typeof finishReason>;
  metered: Metered;
  notices: Notice[];
  /** What answered. */
  slot?: string;
  model?: string;
}

export interface Listener {
  /** Absent when only the whole answer is wanted. */
  hear?(piece: Piece): void;
  /** Aborts when the client goes away. */
  signal: AbortSignal;
}

/** An answer that has been asked for. It rejects with an `AppError` if the answer fails. */
export type Answering<Result = Completion> = (listener: Listener) => Promise<Result>;
