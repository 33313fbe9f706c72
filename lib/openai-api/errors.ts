import { z } from "zod";
import type { AppError, ErrorCode } from "@/engine/errors";
import { errorDetail, errorResponse } from "@/lib/http/failure";
import type { ErrorFormat } from "@/lib/http/route-spec";

const TYPES: Partial<Record<ErrorCode, string>> = {
  unauthenticated: "authentication_error",
  forbidden: "permission_error",
  rate_limited: "rate_limit_error",
  payment_required: "insufficient_quota",
  over_budget: "insufficient_quota",
};

export function openAiError({ code, message, status }: AppError) {
  const type = TYPES[code] ?? (status < 500 ? "invalid_request_error" : "server_error");
  return { error: { code, message, type, param: null } };
}

export const OPENAI_ERRORS: ErrorFormat = {
  name: "OpenAiError",
  schema: z.object({
    error: errorDetail.extend({ type: z.string().describe("OpenAI's name for the kind of error") }),
  }),
  respond(error) {
    const { status, headers } = errorResponse(error);
    // OpenAI's clients repeat every 409, 429 and 5xx by themselves, which would run a turn's tools again.
    headers.set("x-should-retry", String(error.code === "rate_limited"));
    return Response.json(openAiError(error), { status, headers });
  },
};
