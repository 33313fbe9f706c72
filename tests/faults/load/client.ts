import { setTimeout as sleep } from "node:timers/promises";
import { countIn } from "./records";

const RETRY_MS = 250;

/** A person's program, which may reach any of the servers and outlasts their faults. */
export function openClient({ servers, records, signal }, person, dice) {
  /** One attempt. It gives nothing if the server was out of reach or said to come back later. */
  async function attempt(path, options = {}) {
    const response = await dice
      .pick(servers)
      .api(path, { token: person.token, signal: AbortSignal.any([signal]), ...options })
      .catch(() => signal.throwIfAborted());
    if (!response) return undefined;
    // A reply that breaks off has still told its status.
    const text = await response.text().catch(() => undefined);
    const isJson = text && response.headers.get("content-type")?.includes("json");
    const reply = { ok: response.ok, status: response.status, text, json: isJson && JSON.parse(text) };
    if (reply.ok) return reply;
    countIn(records.refusals, `${reply.status} ${reply.json?.error?.code ?? "page"}`);
    // Next gives every error page the status 500, so only a route can say better.
    if (reply.status === 500 && path.startsWith("/api/"))
      records.surprises.push(`${path} answered 500: ${text}`);
    return reply.status < 500 ? reply : undefined;
  }

  async function until(look) {
    for (;;) {
      const found = await look();
      if (found) return found;
      await sleep(RETRY_MS, undefined, { signal: AbortSignal.any([signal]) });
    }
  }

  /** Until it is taken or refused. Only for a request that is safe to repeat. */
  const insist = (path, options = {}) => until(() => attempt(path, options));

  const read = (path) =>
    until(async () => {
      const reply = await insist(path);
      if (!reply.ok) throw new Error(`GET ${path} answered ${reply.status}: ${reply.text}`);
      return reply.json;
    });

  return { attempt, insist, read, until };
}

/** Whether it was taken. It throws for any refusal but those named. */
export function wasTaken(reply, ...refusals: number[]): boolean {
  if (!reply || reply.ok || refusals.includes(reply.status)) return Boolean(reply?.ok);
  throw new Error(`It was refused with ${reply.status}: ${reply.text}`);
}
