import { cleanText } from "@/engine/text/clean-text";
import { clipLine } from "@/engine/text/clip";
import { type ErrorFacts, errorFacts } from "./error-facts";

type FailureKind =
  "auth_expired" | "rate_limited" | "out_of_quota" | "context_overflow" | "transient" | "permanent";

export interface ModelFailure {
  kind: FailureKind;
  /** The provider's own words. Never its address, which a member who uses the owner's slot may not see. */
  detail: string;
  /** What to do, where that is more exact than what the kind says. */
  advice?: string;
  /** The provider answered with an error status, or was never reached, so it billed nothing. */
  unbilled: boolean;
  retryAfterMs?: number;
}

const OVERFLOW =
  /context[ _-]?(length|window|size)|maximum (context|prompt)|prompt is too long|too many (input )?tokens|token count.{0,40}exceeds|input.{0,40}too long|too large to process/i;
const OUTPUT_LIMIT = /max[ _](completion_|output_)?tokens\W{0,3}(is too large|must be (less|at most))/i;
// Gemini and xAI answer a wrong key with 400.
const BAD_KEY =
  /(invalid|incorrect|missing).{0,12}api[ _-]?key|api[ _-]?key.{0,12}(not valid|invalid|expired)|authentication_error/i;
// These come as 429 too, but no short wait mends them.
const OUT_OF_QUOTA =
  /insufficient_quota|spend(ing)?[ _](limit|cap)|credit balance|(out of|available|any) credits|API usage limits|per[ -]?day|calls \/ month/i;
// llama.cpp answers these with 500.
const UNSUPPORTED = /input is not supported|requires --jinja|AI_UnsupportedFunctionalityError/;
const UNREADABLE = /AI_(JSONParse|TypeValidation)Error/;
const WEB_PAGE = /^\s*<(!doctype|html|head|body)/i;

const NEVER_SENT: [code: RegExp, detail: string][] = [
  [/ECONNREFUSED/, "the connection was refused"],
  [/ENOTFOUND|EAI_AGAIN/, "its host name was not found"],
  [/EHOSTUNREACH|ENETUNREACH|EADDRNOTAVAIL|CONNECT_TIMEOUT/, "its host cannot be reached"],
  [/CERT_|_CERT|LEAF_SIGNATURE/, "its certificate cannot be trusted"],
  [/EPROTO\b|ERR_SSL_WRONG_VERSION/, "it does not speak HTTPS"],
];
const DROPPED = /ECONNRESET|EPIPE|ETIMEDOUT|UND_ERR_SOCKET/;

const CHECK_SERVER = "Check that the server is running, and the slot's base URL under Account → Models.";
const CHECK_ADDRESS =
  "Check the slot's model name and base URL under Account → Models: the URL ends in the API's version, such as /v1.";
const LOWER_LIMIT = 'Lower "Longest answer" under Account → Agent settings.';

type Verdict = Pick<ModelFailure, "kind" | "detail" | "advice">;

function kindOf(status: number | undefined, said: string): FailureKind {
  if (OUT_OF_QUOTA.test(said) || status === 402) return "out_of_quota";
  if (status === 429) return "rate_limited";
  if (status === 401 || status === 403 || BAD_KEY.test(said)) return "auth_expired";
  if (status === 413 || OVERFLOW.test(said)) return "context_overflow";
  if (/rate_limit/.test(said)) return "rate_limited";
  if (UNSUPPORTED.test(said)) return "permanent";
  if (status === undefined || status === 408 || status === 409 || status >= 500) return "transient";
  return "permanent";
}

function judge({ message, body, labels, status }: ErrorFacts): Verdict {
  if (status && status < 400) {
    const advice =
      "a0p sends a key only to the host that it was saved for. Give the slot the final base URL.";
    return { kind: "permanent", detail: `it redirects elsewhere, with HTTP ${status}`, advice };
  }
  if (WEB_PAGE.test(body)) {
    const kind = kindOf(status, "");
    const detail = `it sent a web page${status ? `, with HTTP ${status}` : ""}`;
    const misdirected = !status || kind === "permanent" || kind === "auth_expired";
    return misdirected ? { kind: "permanent", detail, advice: CHECK_ADDRESS } : { kind, detail };
  }
  if (!status && DROPPED.test(labels)) return { kind: "transient", detail: "the connection was lost" };

  const kind = kindOf(status, `${message} ${body} ${labels}`);
  if (kind === "transient" && UNREADABLE.test(labels))
    return { kind, detail: "its answer could not be read" };
  const detail = cleanText(clipLine(message, 300)) || (status ? `HTTP ${status}` : "no reason given");
  if (OUTPUT_LIMIT.test(message)) return { kind: "permanent", detail, advice: LOWER_LIMIT };
  return { kind, detail, advice: status === 404 || status === 405 ? CHECK_ADDRESS : undefined };
}

/** Sorts whatever an SDK threw, or sent inside a stream, by what can be done about it. It never throws. */
export function classifyFailure(error: unknown): ModelFailure {
  const facts = errorFacts(error);
  const { own, labels, refused, retryAfterMs } = facts;
  if (own)
    return { kind: own.code === "upstream" ? "transient" : "permanent", detail: own.message, unbilled: true };
  const unsent = NEVER_SENT.find(([code]) => code.test(labels));
  if (unsent) return { kind: "transient", detail: unsent[1], advice: CHECK_SERVER, unbilled: true };
  const verdict = judge(facts);
  return { ...verdict, unbilled: refused || verdict.kind === "permanent", retryAfterMs };
}

const ADVICE: Record<FailureKind, [happened: string, todo: string]> = {
  auth_expired: ["did not accept its API key", "Paste a working key under Account → Models."],
  rate_limited: ["is limiting requests", "Wait a moment and try again, or pick another model."],
  out_of_quota: [
    "has used up its quota or credit",
    "Add credit or raise the limit with the provider, wait for it to reset, or pick another model.",
  ],
  context_overflow: [
    "cannot take a conversation this long",
    "Start a new conversation, or pick a model with a larger window.",
  ],
  transient: ["is not answering properly", "Try again in a moment, or pick another model."],
  permanent: ["refused the request", "Check the slot under Account → Models, or pick another model."],
};

export function describeFailure(modelName: string, { kind, detail }: Verdict): string {
  return `${modelName} ${ADVICE[kind][0]} (${detail.replace(/\.$/, "")})`;
}

export function explainFailure(modelName: string, failure: Verdict): string {
  return `${describeFailure(modelName, failure)}. ${failure.advice ?? ADVICE[failure.kind][1]}`;
}
