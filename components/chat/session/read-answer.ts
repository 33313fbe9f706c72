import { parseJsonEventStream, readUIMessageStream, type UIMessageChunk, uiMessageChunkSchema } from "ai";
import type { ChatMessage } from "@/engine/turn/chat-message";
import type { AnswerStream } from "./chat-server";

/** The server pings every 30 s, so a longer silence is a connection that died without saying so. */
const LONGEST_SILENCE_MS = 45_000;

function endOnSilence(): TransformStream<Uint8Array, Uint8Array> {
  let timer: ReturnType<typeof setTimeout>;
  function watch(controller: TransformStreamDefaultController) {
    clearTimeout(timer);
    timer = setTimeout(() => controller.terminate(), LONGEST_SILENCE_MS);
  }
  return new TransformStream({
    start: watch,
    transform(bytes, controller) {
      watch(controller);
      controller.enqueue(bytes);
    },
    flush: () => clearTimeout(timer),
  });
}

/** In a file of its own because it brings the AI SDK with it, which is loaded only after the page. */
export async function* readAnswer(body: ReadableStream<Uint8Array>): AnswerStream {
  let finished = false;
  const chunks = parseJsonEventStream({
    stream: body.pipeThrough(endOnSilence()),
    schema: uiMessageChunkSchema,
  }).pipeThrough<UIMessageChunk>(
    new TransformStream({
      transform(parsed, controller) {
        if (!parsed.success) return;
        finished ||= parsed.value.type === "finish";
        controller.enqueue(parsed.value);
      },
    }),
  );
  yield* readUIMessageStream<ChatMessage>({ stream: chunks });
  if (!finished) throw new Error("The answer's stream broke off.");
}
