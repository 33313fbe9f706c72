import { z } from "zod";
import { AppError, ERROR_CODES, isAppError } from "@/engine/errors";
import { explainOutage } from "@/lib/runtime/explain-outage";
import { currentRequest } from "@/lib/runtime/request-context";
import type { Runtime } from "@/lib/runtime/runtime";
import type { ErrorFormat } from "./route-spec";

export const errorDetail = z.object({
  code: z.enum(ERROR_CODES),
  message: z.string().describe("Fit to show a person"),
});

/** What to tell the caller. An unexpected error goes to the log, and its details no further. */
export function toAppError(error: unknown, runtime: Runtime): AppError {
  if (isAppError(error)) return error;
  runtime.log("A request failed", error);
  const outage = explainOutage(error);
  if (outage) return outage;
  const request = currentRequest();
  const under = request ? `, under ${request.id}` : "";
  return new AppError(
    "internal",
    `Something went wrong on the server. Try again; its log has the details${under}.`,
  );
}

export function errorResponse({ code, message, status, retryAfterSeconds }: AppError): Response {
  const headers = new Headers();
  if (retryAfterSeconds) headers.set("retry-after", String(retryAfterSeconds));
  if (code === "unauthenticated") headers.set("www-authenticate", "Bearer");
  return Response.json({ error: { code, message } }, { status, headers });
}

export const ERRORS: ErrorFormat = {
  name: "Error",
  schema: z.object({ error: errorDetail }),
  respond: errorResponse,
};
