import type { AppError } from "@/engine/errors";
import { eventStream } from "@/lib/http/event-stream";
import { toAppError } from "@/lib/http/failure";
import type { Runtime } from "@/lib/runtime/runtime";
import type { Answering, Piece } from "./completion";

/** Well within the minute after which proxies give up on a silent request. */
const HOLD_MS = 15_000;

/** The `data` of the events that say each thing. */
export interface EventFormat<Result> {
  opening?: string;
  piece(piece: Piece): string;
  end(result: Result): string[];
  failure(error: AppError): string;
}

/** Holds the reply back until the answer begins, so that one that fails at once is thrown and gets its status. */
export async function streamAnswer<Result>(
  runtime: Runtime,
  request: Request,
  answering: Answering<Result>,
  format: EventFormat<Result>,
): Promise<Response> {
  const held = format.opening ? [format.opening] : [];
  let write: (data: string) => void = (data) => held.push(data);
  let begin = () => {};
  const begun = new Promise<void>((resolve) => {
    begin = resolve;
  });
  const gone = new AbortController();
  const answer = answering({
    signal: AbortSignal.any([request.signal, gone.signal]),
    hear(piece) {
      write(format.piece(piece));
      begin();
    },
  });
  const timer = setTimeout(begin, HOLD_MS);
  await Promise.race([begun, answer]).finally(() => clearTimeout(timer));

  return eventStream({ log: runtime.log }, async ({ send, signal }) => {
    const leave = () => gone.abort();
    signal.addEventListener("abort", leave);
    write = send;
    for (const data of held) send(data);
    const last = await answer.then(format.end, (error) => [format.failure(toAppError(error, runtime))]);
    signal.removeEventListener("abort", leave);
    for (const data of last) send(data);
  });
}
