import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { parseJsonEventStream, readUIMessageStream, uiMessageChunkSchema } from "ai";

export const textOf = (message) =>
  message.parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("");
export const toolsOf = (message) => message.parts.filter(({ type }) => type === "dynamic-tool");
export const noticesOf = (message) =>
  message.parts.flatMap((part) => (part.type === "data-notice" ? part.data : []));

export async function until<T>(condition: () => T | Promise<T>, timeoutMs = 20_000): Promise<T> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Still waiting for ${condition}`);
}

export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** Reads a turn's stream with the AI SDK's own client, which refuses anything off the protocol. */
export function readAnswer(response: Response) {
  if (response.status !== 200) throw new Error(`Expected a stream, and got ${response.status}`);
  const answer = { chunks: [], message: { parts: [] }, errors: [], finished: undefined };
  const stream = parseJsonEventStream({ stream: response.body, schema: uiMessageChunkSchema }).pipeThrough(
    new TransformStream({
      transform(parsed, controller) {
        if (!parsed.success) throw parsed.error;
        answer.chunks.push(parsed.value);
        controller.enqueue(parsed.value);
      },
    }),
  );
  answer.finished = (async () => {
    const onError = (error) => answer.errors.push(error.message);
    for await (const message of readUIMessageStream({ stream, onError })) answer.message = message;
    return answer.message;
  })();
  return answer;
}

/** One conversation, as a program would hold it. `server` is from `startApp` or `startServer`. */
export function openChat(server, { id = randomUUID(), token = undefined } = {}) {
  const api = (path, options = {}) => server.api(path, { token, ...options });
  const chat = {
    id,
    post: (text, { messageId = randomUUID(), parts = [{ type: "text", text }], ...extra } = {}) =>
      api("/api/chat", { json: { id, message: { id: messageId, role: "user", parts }, ...extra } }),
    /** Sends, and reads the answer in the background. */
    start: async (text, options = {}) => readAnswer(await chat.post(text, options)),
    /** Sends, and gives the answer once its stream has ended. */
    say: async (text, options = {}) => (await chat.start(text, options)).finished,
    read: async () => (await api(`/api/chat/${id}`)).json(),
    reconnect: () => api(`/api/chat/${id}/stream`),
    stop: () => api(`/api/chat/${id}/stop`, { method: "POST" }),
    /** The last message, once no turn is running. */
    async settled() {
      const view = await until(async () => {
        const read = await chat.read();
        return read.status !== "running" && read;
      });
      return view.messages.at(-1);
    },
    async approval() {
      const { approvals } = await (await api("/api/approvals")).json();
      return approvals.find(({ conversationId }) => conversationId === id);
    },
    async decide(decision) {
      const response = await api(`/api/approvals/${(await chat.approval()).id}`, { json: decision });
      if (!response.ok) throw new Error(await response.text());
      return chat.settled();
    },
  };
  return chat;
}

export const verifyChain = async (server, token = undefined) =>
  (await server.api("/api/audit/verify", { token })).json();
