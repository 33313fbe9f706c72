import { AppError } from "@/engine/errors";
import type { Environment } from "@/lib/runtime/config";

/** Each proxy on the way may add a value; the first is what the browser used. */
const firstOf = (list: string | null) => list?.split(",")[0]?.trim() || undefined;

export function readWebAddress(env: Environment, name: string): URL | undefined {
  const value = env[name];
  if (!value) return undefined;
  const url = URL.parse(value);
  if (url?.protocol === "https:" || url?.protocol === "http:") return url;
  throw new AppError(
    "invalid",
    `${name} must be an address that starts with https:// or http://, not "${value}".`,
  );
}

/** The origin in the browser's address bar. `request.url` cannot tell: Next puts its own host there. */
export function browserOrigin(env: Environment, headers: Headers): URL {
  const host = firstOf(headers.get("x-forwarded-host")) ?? headers.get("host") ?? "localhost";
  const configured = readWebAddress(env, "AUTH_URL");
  if (configured?.host === host) return new URL(configured.origin);
  const scheme = firstOf(headers.get("x-forwarded-proto"))?.toLowerCase() === "https" ? "https" : "http";
  const url = URL.parse(`${scheme}://${host}`);
  if (!url) throw new AppError("bad_request", "The request's Host header is not a host name.");
  return new URL(url.origin);
}

/** The origin to give to others: in an invitation, or to a sign-in provider. */
export function publicOrigin(env: Environment, headers: Headers): string {
  return (readWebAddress(env, "AUTH_URL") ?? browserOrigin(env, headers)).origin;
}
