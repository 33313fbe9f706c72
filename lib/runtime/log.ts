import type { Redactor } from "@/engine/text/redact";
import { currentRequest } from "./request-context";

export type Log = (what: string, error?: unknown) => void;

/** Drizzle's own message lists a query's values, which are users' text; its cause says what went wrong. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if ("params" in error && error.cause) return describe(error.cause);
  return error.stack ?? error.message;
}

/** One line of JSON. Each text is redacted before it is escaped, which could hide a secret from the search. */
export function jsonLine(
  redact: Redactor,
  level: "info" | "warn" | "error",
  message: string,
  fields: object = {},
) {
  const line = { time: new Date().toISOString(), level, message, requestId: currentRequest()?.id, ...fields };
  return JSON.stringify(line, (_key, value) => (typeof value === "string" ? redact(value) : value));
}

export function createLog(redact: Redactor, format: "text" | "json" = "text"): Log {
  return (what, error) => {
    const cause = error === undefined ? undefined : describe(error);
    if (format === "json")
      return console.error(jsonLine(redact, cause ? "error" : "warn", what, { error: cause }));
    const request = currentRequest();
    console.error(redact(`${what}${request ? ` (request ${request.id})` : ""}${cause ? `: ${cause}` : ""}`));
  };
}
