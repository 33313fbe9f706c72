import { setTimeout as sleep } from "node:timers/promises";
import { PERMISSIONS, type Permission, SERVICE_NAMES } from "@/engine/connections/connection";
import { notConnected } from "@/engine/connections/not-connected";
import { AppError, isAppError } from "@/engine/errors";
import { jsonOrNothing } from "@/engine/text/json-or-nothing";
import { createRedactor } from "@/engine/text/redact";
import type { UserRuntime } from "@/lib/runtime/caller";
import { endGrant, freshConnection, renewGrant } from "./grants";
import { PROVIDERS } from "./providers";
import { type Outgoing, sendWithToken } from "./send-with-token";
import { outcomeUnknown, refusedBy } from "./service-failure";

/** Before the second try, and the third and last. */
const BACKOFF_MS = [250, 1000];
/** A person or a turn is waiting, so a longer limit is reported and not sat out. */
const LONGEST_WAIT_SECONDS = 10;

export interface ServiceCall {
  user: UserRuntime;
  needs: Permission;
  signal?: AbortSignal;
  /** Its requests do no harm twice, though they are no GETs. */
  repeatable?: boolean;
  /** For each request, with the reading of its reply. 30 s unless set. */
  timeoutMs?: number;
}

type Tried = Response | { failure: AppError; again?: { afterSeconds?: number | null } };

async function tryOnce(call: ServiceCall, request: Omit<Outgoing, "signal">): Promise<Tried> {
  const { user, needs, signal, timeoutMs = 30_000 } = call;
  const { service } = PERMISSIONS[needs];
  const isSafe = call.repeatable || request.method === "GET" || request.method === "HEAD";

  async function send(token: string): Promise<Tried> {
    const limit = AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]);
    try {
      return await sendWithToken(user.runtime, service, token, { ...request, signal: limit });
    } catch (error) {
      if (isAppError(error) && error.code !== "upstream") throw error;
      if (!isSafe) return { failure: outcomeUnknown(service) };
      signal?.throwIfAborted();
      if (isAppError(error)) return { failure: error, again: {} };
      return { failure: new AppError("upstream", `${SERVICE_NAMES[service]} did not answer in time.`) };
    }
  }

  let held = await freshConnection(user, needs);
  let sent = await send(held.grant.accessToken);
  // A 401 means that nothing was done, so even a send may be made again.
  if ("status" in sent && sent.status === 401) {
    await sent.body?.cancel();
    held = await renewGrant(user, needs, held);
    sent = await send(held.grant.accessToken);
  }
  if ("failure" in sent || sent.status < 400) return sent;

  const text = createRedactor([held.grant.accessToken])(await sent.text().catch(() => ""));
  if (sent.status === 401) throw await endGrant(user, needs, held);
  const refusal = PROVIDERS[service].readRefusal(sent, jsonOrNothing(text), user.runtime.clock.now());
  if (refusal.lacksScope) throw notConnected(needs, held);
  const failure = refusedBy(service, sent.status, refusal);
  if (refusal.waitSeconds !== undefined) return { failure, again: { afterSeconds: refusal.waitSeconds } };
  if (sent.status < 500) return { failure };
  return isSafe ? { failure, again: {} } : { failure: outcomeUnknown(service) };
}

function serviceFetch(call: ServiceCall): typeof fetch {
  return async (input, init) => {
    const made = new Request(input, init);
    const body = made.body ? await made.arrayBuffer() : undefined;
    const request = { url: made.url, method: made.method, headers: made.headers, body };
    for (let tries = 0; ; tries += 1) {
      call.signal?.throwIfAborted();
      const tried = await tryOnce(call, request);
      if (!("failure" in tried)) return tried;
      const [backoff, asked] = [BACKOFF_MS[tries], tried.again?.afterSeconds ?? undefined];
      if (!tried.again || backoff === undefined || (asked ?? 0) > LONGEST_WAIT_SECONDS) throw tried.failure;
      await sleep(asked === undefined ? backoff : asked * 1000, undefined, { signal: call.signal });
    }
  };
}

/**
 * The one way to a connected service. `work` hands the `fetch` to an SDK whose own retries are off. That `fetch`
 * adds and renews the token, tries three times where that is safe, and throws an `AppError` for any failed reply,
 * which this digs out of whatever the SDK wraps it in.
 */
export async function callService<Result>(
  call: ServiceCall,
  work: (fetch: typeof globalThis.fetch) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(serviceFetch(call));
  } catch (error) {
    for (let cause = error; cause instanceof Error; cause = cause.cause) if (isAppError(cause)) throw cause;
    call.signal?.throwIfAborted();
    throw error;
  }
}
