import { type Ledger, reserve, worstCase } from "@/engine/budget/ledger";
import { type Clock, createDeadline } from "@/engine/clock";
import { sizeOfText } from "@/engine/context/estimate-tokens";
import { classifyFailure, describeFailure } from "./classify-failure";
import type { Model } from "./model";
import { NO_TOKENS, NOTHING_METERED } from "./usage";

/** A slot's embedding model. Only `callEmbedder` calls `embed`. */
export interface Embedder extends Pick<Model, "slot" | "provider" | "id" | "name" | "ownerPays" | "costOf"> {
  embed(texts: string[], signal: AbortSignal): Promise<{ vectors: number[][]; tokens?: number }>;
  /** Removes its key from what a server has said. */
  redact(text: string): string;
}

export interface EmbedRequest {
  texts: string[];
  conversationId?: string;
  signal: AbortSignal;
  timeoutMs: number;
}

/** The problem is a sentence for the user, without its full stop. `refused`: the texts themselves may be its cause. */
export type Embedded = { vectors: number[][] } | { problem: string; refused?: boolean };

/** The marks that a model puts around a text. */
const FRAME_TOKENS = 8;
const MOST_DIMENSIONS = 8192;

const areSound = (vectors: readonly number[][], count: number) =>
  vectors.length === count &&
  vectors.every(({ length }) => length > 0 && length <= MOST_DIMENSIONS && length === vectors[0]?.length);

/** The model door for embeddings: reserved, timed, settled and audited. A caller that can wait tries again itself. */
export async function callEmbedder(
  embedder: Embedder,
  { texts, conversationId, signal, timeoutMs }: EmbedRequest,
  ports: { clock: Clock; ledger: Ledger },
): Promise<Embedded> {
  const { slot, provider, id: model, ownerPays, name } = embedder;
  const inputTokens = texts.reduce((sum, text) => sum + sizeOfText(text).mostTokens + FRAME_TOKENS, 0);
  const most = embedder.costOf({ ...NO_TOKENS, input: inputTokens });
  const price = most === null ? null : { least: most, most };
  const quote = { slot, provider, model, ownerPays, inputTokens, outputTokens: 0, price };
  const reservation = await reserve(ports, { ...quote, cause: "embedding", conversationId }, signal);
  if ("refusal" in reservation) return { problem: reservation.refusal.message.replace(/\.$/, "") };

  const { hold } = reservation;
  const deadline = createDeadline(ports.clock, signal);
  deadline.expireIn(timeoutMs);
  try {
    const { vectors, tokens } = await embedder.embed(texts, deadline.signal);
    const usage =
      tokens && tokens > 0 ? { ...NO_TOKENS, input: Math.min(Math.round(tokens), inputTokens) } : undefined;
    const metered = usage ? { usage, costMicros: embedder.costOf(usage), estimated: false } : worstCase(hold);
    const isSound = areSound(vectors, texts.length);
    ports.ledger.settle({ hold, outcome: isSound ? "done" : "failed", metered });
    return isSound ? { vectors } : { problem: `${name} did not give one vector for each text` };
  } catch (error) {
    const failure = deadline.expired()
      ? { kind: "transient" as const, detail: `it took over ${timeoutMs / 1000} s`, unbilled: false }
      : classifyFailure(error);
    const metered = failure.unbilled && !signal.aborted ? NOTHING_METERED : worstCase(hold);
    ports.ledger.settle({ hold, outcome: signal.aborted ? "stopped" : "failed", metered });
    const refused = failure.kind === "context_overflow" || failure.kind === "permanent";
    return { problem: embedder.redact(describeFailure(name, failure)), refused };
  } finally {
    deadline.dispose();
  }
}
