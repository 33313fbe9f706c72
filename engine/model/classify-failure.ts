import { isAppError } from "@/engine/errors";
import { clipLine } from "@/engine/text/clip";

export type FailureKind = "auth_expired" | "rate_limited" | "context_overflow" | "transient" | "permanent";

export interface ModelFailure {
  kind: FailureKind;
  /** The provider's own words. */
  detail: string;
  /** The provider answered with an error status, or was never reached, so it billed nothing. */
  unbilled: boolean;
  retryAfterMs?: number;
}

const OVERFLOW =
  /context[ _-]?(length|window|size)|maximum (context|prompt)|prompt is too long|too many (input )?tokens|token count.*exceeds|input.*too long/i;
// Gemini and xAI answer a wrong key with 400.
const BAD_KEY =
  /(invalid|incorrect|missing).{0,12}api[ _-]?key|api[ _-]?key.{0,12}(not valid|invalid|expired)/i;
// These come as 429 too, but no short wait mends them.
const OUT_OF_FUNDS = /insufficient_quota|spend_limit|credit balance|out of credits|PerDay/i;
const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|CONNECT_TIMEOUT|CERT_|_CERT/;

const field = (value: unknown, name: string): unknown =>
  typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;

function textOf(error: unknown): string {
  if (typeof error === "string") return error;
  const message = field(error, "message");
  if (typeof message === "string" && message) return message;
  const inner = field(error, "error") ?? field(error, "cause");
  return inner
    ? textOf(inner)
    : String(field(error, "code") ?? field(error, "statusCode") ?? "no reason given");
}

function retryAfterMs(error: unknown, body: string): number | undefined {
  const header = field(field(error, "responseHeaders"), "retry-after");
  const seconds = Number(header ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]);
  return Number.isFinite(seconds) && seconds >= 0 ? seconds * 1000 : undefined;
}

function kindOf(status: number | undefined, said: string): FailureKind {
  if (OUT_OF_FUNDS.test(said) || status === 402) return "permanent";
  if (status === 429) return "rate_limited";
  if (status === 401 || status === 403 || BAD_KEY.test(said)) return "auth_expired";
  if (status === 413 || OVERFLOW.test(said)) return "context_overflow";
  if (status === undefined || status === 408 || status === 409 || status >= 500) return "transient";
  return "permanent";
}

/** Sorts whatever an SDK threw, or sent inside a stream, by what can be done about it. */
export function classifyFailure(error: unknown): ModelFailure {
  const cause = field(error, "cause");
  const own = [error, cause].find(isAppError);
  if (own)
    return { kind: own.code === "upstream" ? "transient" : "permanent", detail: own.message, unbilled: true };

  const detail = clipLine(textOf(error), 300);
  const body = String(field(error, "responseBody") ?? "");
  const code = field(error, "statusCode") ?? field(error, "code");
  // A stream that breaks after a 200 carries that status.
  const status = typeof code === "number" && code >= 300 ? code : undefined;
  const refused = status !== undefined && field(error, "statusCode") === status;
  const unsupported = field(error, "name") === "AI_UnsupportedFunctionalityError";
  return {
    kind: unsupported ? "permanent" : kindOf(status, `${detail} ${body}`),
    detail,
    unbilled: refused || unsupported || NEVER_SENT.test(`${code} ${field(cause, "code")} ${detail}`),
    retryAfterMs: retryAfterMs(error, body),
  };
}

const ADVICE: Record<FailureKind, [happened: string, todo: string]> = {
  auth_expired: ["did not accept its API key", "Paste a working key under Account → Models."],
  rate_limited: ["is limiting requests", "Wait a moment and try again, or pick another model."],
  context_overflow: [
    "cannot take a conversation this long",
    "Start a new conversation, or pick a model with a larger window.",
  ],
  transient: ["is not answering properly", "Try again in a moment, or pick another model."],
  permanent: ["refused the request", "Check the slot under Account → Models, or pick another model."],
};

export function explainFailure(
  modelName: string,
  { kind, detail }: Pick<ModelFailure, "kind" | "detail">,
): string {
  const [happened, todo] = ADVICE[kind];
  return `${modelName} ${happened} (${detail.replace(/\.$/, "")}). ${todo}`;
}
