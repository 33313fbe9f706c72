import { DrizzleQueryError } from "drizzle-orm";

/** A failure that says nothing about the statement, which may well succeed later. */
type Outage = "down" | "full";

const DISK_FULL = "53100";
/** Lost connections; too many of them; a shutdown, crash or start; and the timeout that ends a frozen process's transaction. */
const DOWN_STATE = /^(08(?!P01)\w{3}|53300|57P0[1-3]|25P03)$/;
/** The driver gives its own errors no code. */
const DOWN_MESSAGE = /^Connection terminated|is not queryable$|^timeout exceeded when trying to connect$/;

const isOfSocket = (error: unknown): error is Error =>
  error instanceof Error && ("syscall" in error || (error instanceof AggregateError && "code" in error));

/** A bare socket error could be any socket's, so the database's are wrapped, as Drizzle wraps those of its own queries. */
export const ofDatabase = (error: unknown): unknown =>
  isOfSocket(error) ? new DrizzleQueryError("a change", [], error) : error;

export function databaseOutage(error: unknown): Outage | undefined {
  if (!(error instanceof Error)) return undefined;
  if ("params" in error) return isOfSocket(error.cause) ? "down" : databaseOutage(error.cause);
  const state = "severity" in error && "code" in error ? String(error.code) : "";
  if (state === DISK_FULL) return "full";
  return DOWN_STATE.test(state) || DOWN_MESSAGE.test(error.message) ? "down" : undefined;
}
