import { AppError, isAppError } from "@/engine/errors";

const EXPLANATIONS: [code: RegExp, words: string][] = [
  [/^(ENOTFOUND|EAI_)/, "was not found. Check its spelling."],
  [/^ECONNREFUSED/, "refused the connection."],
  [/TIME_?D?OUT|^ABORT_ERR/, "did not answer in time."],
  [/CERT|SIGNATURE/, "has a certificate that cannot be trusted."],
  [/^ERR_(SSL|TLS)/, "did not make a secure connection."],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)/, "closed the connection early."],
  [/^(Z_|ERR_+ERROR_FORMAT)/, "sent compressed data that is damaged."],
];

/** Digs the reason out of "fetch failed", and puts it in words. */
export function networkFailure(error: unknown, host: string): AppError {
  let code = "";
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (isAppError(cause)) return cause;
    if ("code" in cause && typeof cause.code === "string") code = cause.code;
  }
  const words = EXPLANATIONS.find(([pattern]) => pattern.test(code))?.[1];
  return new AppError("upstream", `${host} ${words ?? `could not be reached${code && ` (${code})`}.`}`);
}
