import { randomUUID } from "node:crypto";
import { Agent, request } from "node:http";

const agent = new Agent({ keepAlive: true });

export interface Target {
  url: string;
  token?: string;
  /** What the stream holds at its first token, and at a good end. */
  firstToken: string;
  goodEnd: string;
  /** The next message, if it is not "hi". */
  nextWords?(): string;
}

export const chatTarget = (url: string, token?: string): Target => ({
  url: `${url}/api/chat`,
  token,
  firstToken: '"text-delta"',
  goodEnd: '"finishReason":"stop"',
});

export const modelTarget = (url: string): Target => ({
  url: `${url}/v1/chat/completions`,
  firstToken: '"content"',
  goodEnd: '"finish_reason":"stop"',
});

/** Sends a message and reads the whole answer. Gives the milliseconds to its first token, and rejects a failed turn. */
export function takeTurn(target: Target, conversationId: string = randomUUID()): Promise<number> {
  const message = {
    id: randomUUID(),
    role: "user",
    parts: [{ type: "text", text: target.nextWords?.() ?? "hi" }],
  };
  const headers = { "content-type": "application/json", authorization: `Bearer ${target.token}` };
  return new Promise((resolve, reject) => {
    const sentAt = performance.now();
    request(target.url, { method: "POST", agent, headers }, (response) => {
      let stream = "";
      let firstTokenMs: number | undefined;
      response.setEncoding("utf8").on("data", (text: string) => {
        stream += text;
        if (firstTokenMs === undefined && stream.includes(target.firstToken))
          firstTokenMs = performance.now() - sentAt;
      });
      response.on("error", reject).on("end", () => {
        if (firstTokenMs !== undefined && stream.includes(target.goodEnd)) resolve(firstTokenMs);
        else reject(new Error(`A turn failed with ${response.statusCode}: ${stream.slice(0, 500)}`));
      });
    })
      .on("error", reject)
      .end(JSON.stringify({ id: conversationId, message }));
  });
}
