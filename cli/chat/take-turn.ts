import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { isAppError } from "@/engine/errors";
import type { AnswerMetadata } from "@/engine/turn/chat-message";
import type { ChatChunk } from "@/engine/turn/chunk-encoder";
import type { RunEnd } from "@/engine/turn/turn-event";
import { type AnswerView, createAnswerView } from "./answer-view";
import { askForApproval } from "./approvals";
import { Unreachable } from "./server";
import type { Session } from "./session";

const RETRY_MS = 400;
/** A restart after an update builds first. */
const PATIENCE_MS = 180_000;

/** What `finish` says. A stream that was cut is thrown as `Unreachable`. */
async function readStream({ body, url }: Response, view: AnswerView): Promise<AnswerMetadata> {
  const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  try {
    for await (const { data } of events ?? []) {
      const chunk: ChatChunk = JSON.parse(data);
      if (chunk.type === "finish") return chunk.messageMetadata ?? {};
      view.show(chunk);
    }
  } catch {}
  throw new Unreachable(new URL(url).origin, "its answer broke off");
}

async function stopTurn({ server, screen, conversationId }: Session): Promise<RunEnd> {
  screen.endLine();
  try {
    await server.request(`/api/chat/${conversationId}/stop`, { json: {} });
  } catch (error) {
    // The message never arrived, so nothing runs.
    if (!isAppError(error) || error.code !== "not_found") throw error;
  }
  screen.line("Stopped.", "quiet");
  return "stopped";
}

/** Sends a message and sees its answer through, across approvals and restarts. `signal` stops the turn. */
export async function takeTurn(session: Session, text: string, signal: AbortSignal): Promise<RunEnd> {
  const { server, screen, conversationId: id, slot } = session;
  const json = { id, slot, message: { id: randomUUID(), role: "user", parts: [{ type: "text", text }] } };
  const view = createAnswerView(screen);
  let lostAt: number | undefined;

  while (!signal.aborted) {
    try {
      // The same message again stores nothing and streams the same answer, so this also reconnects.
      // It is not given `signal` before the reply, or a stop could overtake the message.
      const listening = new AbortController();
      const response = await server.request("/api/chat", { json, signal: listening.signal });
      if (signal.aborted) listening.abort();
      signal.addEventListener("abort", () => listening.abort(), { signal: listening.signal });
      lostAt = undefined;
      const metadata = await readStream(response, view).finally(() => listening.abort());
      if (metadata.outcome) {
        view.end(metadata);
        return metadata.outcome;
      }
      if (!(await askForApproval(session, signal))) {
        view.end(metadata);
        return "waiting";
      }
    } catch (error) {
      if (signal.aborted) break;
      // A server that is shutting down fails a request that reaches it on an old connection.
      const closing = lostAt && isAppError(error) && error.code === "internal";
      if (!(error instanceof Unreachable || closing)) throw error;
      if (!lostAt) screen.line("The connection was lost. Trying again…", "warning");
      lostAt ??= Date.now();
      if (Date.now() - lostAt > PATIENCE_MS) throw error;
      await sleep(RETRY_MS);
    }
  }
  return stopTurn(session);
}
