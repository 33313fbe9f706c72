const STATUS_OF = {
  bad_request: 400,
  unauthenticated: 401,
  payment_required: 402,
  forbidden: 403,
  not_found: 404,
  wrong_method: 405,
  conflict: 409,
  not_configured: 409,
  not_connected: 409,
  emergency_stop: 409,
  too_large: 413,
  invalid: 422,
  rate_limited: 429,
  over_budget: 429,
  internal: 500,
  upstream: 502,
  outcome_unknown: 502,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof STATUS_OF;

export const ERROR_CODES = Object.keys(STATUS_OF) as ErrorCode[];

export const isErrorCode = (code: string): code is ErrorCode => Object.hasOwn(STATUS_OF, code);

/** The one shape in which routes and server actions report a failure. */
export interface ErrorBody {
  code: ErrorCode;
  message: string;
}

export type ActionResult<T> = { ok: true; data: T } | { ok: false; error: ErrorBody };

/** An expected failure, whose message is fit to show a person and says what to do next. */
export class AppError extends Error {
  override readonly name = "AppError";
  readonly status: number;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
    this.status = STATUS_OF[code];
  }
}

/** Goes by name because Next evaluates this module once per bundle, which defeats `instanceof`. */
export function isAppError(error: unknown): error is AppError {
  return error instanceof Error && error.name === "AppError";
}

export function notFound(what: string): AppError {
  return new AppError("not_found", `That ${what} does not exist, or it is not yours.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For `.catch`: a refusal with one of these codes gives undefined. */
export const unless =
  (...codes: ErrorCode[]) =>
  (error: unknown): undefined => {
    if (!isAppError(error) || !codes.includes(error.code)) throw error;
  };
