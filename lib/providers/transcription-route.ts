import type { LanguageModelV3Prompt, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { z } from "zod";
import type { Model } from "@/engine/model/model";
import type { Connection } from "./provider";

/** A model that only transcribes, by its name. */
export const TRANSCRIBES = /whisper|transcribe/i;

const counted = z.object({ usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }) });

function audioIn(prompt: LanguageModelV3Prompt) {
  const parts = prompt.flatMap((message) => (message.role === "user" ? message.content : []));
  const file = parts.find((part) => part.type === "file");
  if (!(file?.data instanceof Uint8Array)) throw new Error("The prompt holds no audio.");
  return { audio: file.data, mediaType: file.mediaType };
}

/** A slot's `fetch` sends only bytes. */
const withForms = ({ fetch, ...connection }: Connection): Connection => ({
  ...connection,
  async fetch(input, init) {
    const request = new Request(input, init);
    const body = Buffer.from(await request.arrayBuffer());
    return fetch(input, { ...init, headers: Object.fromEntries(request.headers), body });
  },
});

/** OpenAI's `/audio/transcriptions` in the shape of a chat call, so that it passes the model door like any other. */
export const byTranscriptionRoute =
  (connection: Connection, id: string): Model["stream"] =>
  async ({ prompt, abortSignal }) => {
    const model = (await import("@ai-sdk/openai")).createOpenAI(withForms(connection)).transcription(id);
    const { text, response } = await model.doGenerate({ ...audioIn(prompt), abortSignal });
    const usage = counted.safeParse(response.body).data?.usage;
    const parts: LanguageModelV3StreamPart[] = [
      { type: "text-delta", id: "transcript", delta: text },
      {
        type: "finish",
        finishReason: { unified: "stop", raw: "stop" },
        usage: {
          inputTokens: { total: usage?.input_tokens, noCache: undefined, cacheRead: 0, cacheWrite: 0 },
          outputTokens: { total: usage?.output_tokens, text: undefined, reasoning: 0 },
        },
      },
    ];
    return new ReadableStream({
      start(controller) {
        for (const part of parts) controller.enqueue(part);
        controller.close();
      },
    });
  };
