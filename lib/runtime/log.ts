import type { Redactor } from "@/engine/text/redact";

export type Log = (what: string, error?: unknown) => void;

/** Drizzle's own message lists a query's values, which are users' text; its cause says what went wrong. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if ("params" in error && error.cause) return describe(error.cause);
  return error.stack ?? error.message;
}

export function createLog(redact: Redactor): Log {
  return (what, error) => console.error(redact(error === undefined ? what : `${what}: ${describe(error)}`));
}
