import { Api, GrammyError, HttpError, type RawApi } from "grammy";
import { SurfaceFault } from "@/engine/surfaces/fault";
import { clipLine } from "@/engine/text/clip";
import type { BotSetup } from "../bot";
import { slowDown, statusFault, unreachable } from "../wire/faults";
import { CALL_MS } from "../wire/own-hosts";

const APP = "Telegram";

type Method = keyof RawApi;
type Payload<Name extends Method> =
  Parameters<RawApi[Name]> extends [infer First, ...unknown[]] ? First : object;
type Result<Name extends Method> = Awaited<ReturnType<RawApi[Name]>>;

/** A call that Telegram understood and would not carry out. */
export class Refusal extends SurfaceFault {
  constructor(
    readonly status: number,
    readonly reason: string,
  ) {
    super("refused", `${APP} refused: ${reason}.`);
  }
}

export const isRefusal = (error: unknown, reason: RegExp): error is Refusal =>
  error instanceof Refusal && reason.test(error.reason);

function faultOf({ error_code: status, description, parameters, method }: GrammyError, token: string) {
  const reason = clipLine(String(description ?? "it gave no reason").replaceAll(token, "…"), 200).replace(
    /^(Bad Request|Forbidden|Conflict): /,
    "",
  );
  if (status === 401 || (status === 404 && method === "getMe")) {
    return new SurfaceFault(
      "unusable",
      `${APP} does not accept the token. It is mistyped, or has been revoked.`,
    );
  }
  if (status === 429) return slowDown(APP, (parameters.retry_after ?? 1) * 1000);
  if (status === 409) {
    const rival = /webhook/i.test(reason)
      ? "has set a webhook for this bot"
      : "is fetching this bot's messages";
    return new SurfaceFault("passing", `Another program ${rival}. Stop it, or give a0p a bot of its own.`);
  }
  if (status === 413 || /file is too big/i.test(reason)) return statusFault(APP, 413);
  return status >= 500 ? statusFault(APP, status) : new Refusal(status, reason);
}

export const rootOf = ({ apiRoot }: BotSetup) => apiRoot ?? "https://api.telegram.org";

/** The SDK's errors hold the address that was called, and so the token. None of them gets past this. */
export function telegramApi(setup: BotSetup) {
  const { token = "" } = setup.values;
  const { raw } = new Api(token, { apiRoot: rootOf(setup) });
  return async function ask<Name extends Method>(
    method: Name,
    payload: Payload<Name> | undefined,
    { ms = CALL_MS, signal }: { ms?: number; signal?: AbortSignal } = {},
  ): Promise<Result<Name>> {
    // Not `AbortSignal.any`, which in Node 20 keeps a little of every call for as long as `signal` lives.
    const controller = new AbortController();
    const abort = () => controller.abort(new DOMException("", "TimeoutError"));
    const timer = setTimeout(abort, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", abort);
    try {
      const call = raw[method] as (...given: unknown[]) => Promise<Result<Name>>;
      return await (payload ? call(payload, controller.signal) : call(controller.signal));
    } catch (error) {
      if (error instanceof GrammyError) throw faultOf(error, token);
      throw unreachable(APP, controller.signal.reason ?? (error instanceof HttpError ? error.error : error));
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  };
}

export type AskTelegram = ReturnType<typeof telegramApi>;
