import type { ErrorBody } from "@/engine/errors";

export const UNREACHABLE: ErrorBody = {
  code: "unavailable",
  message: "The server cannot be reached. Check your connection and try again.",
};

/** The error in a route's reply. A proxy in front of the server may have answered in its own words. */
export function failureOf(status: number, body: string): ErrorBody {
  try {
    const { error } = JSON.parse(body) as { error: ErrorBody };
    if (typeof error.message === "string") return error;
  } catch {}
  if (status === 413)
    return { code: "too_large", message: "That is too large for the proxy in front of a0p." };
  if (status === 0 || status >= 500) return UNREACHABLE;
  return {
    code: "bad_request",
    message: `The request was refused (status ${status}). Reload and try again.`,
  };
}
