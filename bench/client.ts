import { randomUUID } from "node:crypto";
import { Agent, request } from "node:http";

const agent = new Agent({ keepAlive: true });

export interface Target {
  url: string;
  token?: string;
  body(text: string, conversationId: string): object;
  /** What the stream holds at its first token, and at a good end. */
  firstToken: RegExp;
  goodEnd: RegExp;
  /** The next message, if it is not "hi". */
  nextWords?(): string;
}

/** A server that speaks the AI SDK's UI message stream. */
export const chatTarget = (url: string, token?: string): Target => ({
  url: `${url}/api/chat`,
  token,
  body: (text, id) => ({ id, message: { id: randomUUID(), role: "user", parts: [{ type: "text", text }] } }),
  firstToken: /"text-delta"/,
  goodEnd: /"finishReason":"stop"/,
});

/** A server that speaks OpenAI's chat completions. No history is sent, so each turn is a new conversation. */
export const completionsTarget = (baseUrl: string, model: string, token?: string): Target => ({
  url: `${baseUrl}/chat/completions`,
  token,
  body: (content) => ({ model, stream: true, messages: [{ role: "user", content }] }),
  firstToken: /"content":\s*"[^"]/,
  goodEnd: /"finish_reason":\s*"stop"/,
});

export const modelTarget = (url: string): Target => completionsTarget(`${url}/v1`, "instant");

export const saying = (target: Target, text: string): Target => ({ ...target, nextWords: () => text });

/** Sends a message and reads the whole answer. Gives the milliseconds to its first token, and rejects a failed turn. */
export function takeTurn(
  target: Target,
  conversationId: string = randomUUID(),
  onFirstToken?: () => void,
): Promise<number> {
  const body = JSON.stringify(target.body(target.nextWords?.() ?? "hi", conversationId));
  const headers = {
    "content-type": "application/json",
    ...(target.token && { authorization: `Bearer ${target.token}` }),
  };
  return new Promise((resolve, reject) => {
    const sentAt = performance.now();
    request(target.url, { method: "POST", agent, headers }, (response) => {
      let stream = "";
      let firstTokenMs: number | undefined;
      response.setEncoding("utf8").on("data", (text: string) => {
        stream += text;
        if (firstTokenMs !== undefined || !target.firstToken.test(stream)) return;
        firstTokenMs = performance.now() - sentAt;
        onFirstToken?.();
      });
      response.on("error", reject).on("end", () => {
        if (firstTokenMs !== undefined && target.goodEnd.test(stream)) resolve(firstTokenMs);
        else
          reject(
            new Error(`${target.url} failed a turn with ${response.statusCode}: ${stream.slice(0, 500)}`),
          );
      });
    })
      .on("error", reject)
      .end(body);
  });
}
