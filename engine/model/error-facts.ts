import { msBetween } from "@/engine/calendar";

/** What can be learnt from anything that an SDK threw or streamed. */
export interface ErrorFacts {
  /** The provider's own words, if it gave any. */
  message: string;
  body: string;
  /** Names, types and codes of the error and its causes. */
  labels: string;
  /** An HTTP status of 300 or more, from the reply or from an error inside its stream. */
  status: number | undefined;
  /** The status is that of the reply. */
  refused: boolean;
  retryAfterMs: number | undefined;
  /** The first of a0p's own errors among the causes. */
  own: { code: string; message: string } | undefined;
}

const DEEPEST_CAUSE = 6;
const LONGEST_TEXT = 8000;

function field(value: unknown, name: string): unknown {
  try {
    return typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;
  } catch {
    return undefined;
  }
}

const text = (value: unknown) =>
  typeof value === "string" || typeof value === "number" ? String(value).slice(0, LONGEST_TEXT) : "";

function causesOf(error: unknown): unknown[] {
  const chain: unknown[] = [];
  for (let each = error; each && chain.length < DEEPEST_CAUSE; ) {
    chain.push(each);
    each = field(each, "error") ?? field(each, "cause");
  }
  return chain;
}

const firstMessage = (error: unknown) =>
  causesOf(error)
    .map((each) => (text(each) || text(field(each, "message")) || text(field(each, "detail"))).trim())
    .find(Boolean);

/** An SDK gives only the status text for a body that is not in the exact shape that it expects. */
function messageIn(body: string): string | undefined {
  try {
    const parsed: unknown = JSON.parse(body);
    return firstMessage(Array.isArray(parsed) ? parsed[0] : parsed);
  } catch {
    return /^\s*[<{]/.test(body) ? undefined : body.trim() || undefined;
  }
}

function retryAfterMs(error: unknown, body: string): number | undefined {
  const header = (name: string) => text(field(field(error, "responseHeaders"), name));
  const waits = [
    Number.parseFloat(header("retry-after-ms")),
    Number.parseFloat(header("retry-after")) * 1000,
    // The header may be a date, which only the provider's own clock can turn into a wait.
    msBetween(header("date"), header("retry-after")),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  return waits.find((wait) => Number.isFinite(wait) && wait >= 0);
}

export function errorFacts(error: unknown): ErrorFacts {
  const chain = causesOf(error);
  const body = text(field(error, "responseBody"));
  // A stream that breaks after a 200 carries that status.
  const status = [field(error, "statusCode"), field(error, "code")]
    .map((code) => Number(text(code)))
    .find((code) => code >= 300 && code < 600);
  const own = chain.find((each) => field(each, "name") === "AppError");
  return {
    message: messageIn(body) ?? firstMessage(error) ?? "",
    body,
    labels: chain
      .flatMap((each) => ["name", "type", "code"].map((name) => text(field(each, name))))
      .join(" "),
    status,
    refused: status !== undefined && field(error, "statusCode") === status,
    retryAfterMs: retryAfterMs(error, body),
    own: own ? { code: text(field(own, "code")), message: text(field(own, "message")) } : undefined,
  };
}
