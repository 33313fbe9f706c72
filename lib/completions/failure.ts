import { AppError, type ErrorCode, isErrorCode } from "@/engine/errors";

const CODES: Record<string, ErrorCode> = { context_overflow: "too_large", hook_blocked: "forbidden" };

/** What the error that ended an answer is to a program: a0p's own refusal, or a kind of provider failure. */
export function failureOf(kind: string, message: string, retryAfterMs?: number): AppError {
  const code = isErrorCode(kind) ? kind : (CODES[kind] ?? "upstream");
  return new AppError(code, message, retryAfterMs && Math.ceil(retryAfterMs / 1000));
}
