import { AppError, type ErrorBody, messageOf } from "@/engine/errors";

/** No reply came, or the server is not ready. It may be restarting. */
export class Unreachable extends AppError {
  constructor(url: string, why: string) {
    super(
      "unavailable",
      `a0p does not answer at ${url} (${why}). Check the address, and that it is running.`,
    );
  }
}

/** What a proxy answers while the server behind it is down. */
const GATEWAY_STATUSES = [502, 503, 504];
const REPLY_MS = 30_000;

interface Call {
  /** Makes it a POST. */
  json?: unknown;
  /** So does this. */
  form?: FormData;
  signal?: AbortSignal;
}

/** a0p's HTTP API, as one token's holder. A refusal is thrown as an `AppError`. */
export function openServer(url: string, token: string) {
  const notA0p = (status: number) =>
    new AppError(
      "upstream",
      `The server at ${url} does not answer as a0p does (HTTP ${status}). Check the address.`,
    );

  async function request(
    path: string,
    { json, form, signal = AbortSignal.timeout(REPLY_MS) }: Call = {},
  ): Promise<Response> {
    const response = await fetch(url + path, {
      method: json === undefined && !form ? "GET" : "POST",
      headers: { authorization: `Bearer ${token}`, ...(!form && { "content-type": "application/json" }) },
      body: form ?? JSON.stringify(json),
      // Otherwise `fetch` keeps a copy of all that it sends, in case it is redirected.
      ...(form ? { redirect: "error", window: null } : { redirect: "manual" }),
      signal,
    }).catch((error: Error) => {
      throw new Unreachable(url, messageOf(error.cause ?? error) || "no connection");
    });
    if (response.ok) return response;
    const { error } = (await response.json().catch(() => ({}))) as { error?: ErrorBody };
    if (error?.code === "unauthenticated")
      throw new AppError(
        error.code,
        `a0p at ${url} does not accept this token. Make a new one under Account.`,
      );
    if (error?.message && error.code !== "unavailable") throw new AppError(error.code, error.message);
    throw GATEWAY_STATUSES.includes(response.status)
      ? new Unreachable(url, `HTTP ${response.status}`)
      : notA0p(response.status);
  }

  async function read<Reply>(path: string, call?: Call): Promise<Reply> {
    const response = await request(path, call);
    return response.json().catch(() => Promise.reject(notA0p(response.status)));
  }
  return { url, request, read };
}

export type Server = ReturnType<typeof openServer>;
