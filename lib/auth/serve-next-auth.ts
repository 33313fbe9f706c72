import { NextRequest } from "next/server";
import { type AppError, isAppError } from "@/engine/errors";
import { checkInput } from "@/lib/http/check-input";
import { readSmallBody } from "@/lib/http/read-json";
import type { Runtime } from "@/lib/runtime/runtime";
import { recallIntent } from "./intent-cookie";
import { openNextAuth } from "./open-next-auth";
import { publicOrigin } from "./origin";
import { checkCredentials } from "./passwords";
import { credentials } from "./schemas";

/** next-auth's own routes, at the address that the browser knows. */
export async function serveNextAuth(runtime: Runtime, request: Request): Promise<Response> {
  const { headers } = request;
  // next-auth answers any failure with a redirect, where a program needs its 429.
  let overLimit: AppError | undefined;
  async function authorize(input: unknown) {
    try {
      return await checkCredentials(runtime, headers, checkInput(credentials, input));
    } catch (error) {
      if (!isAppError(error)) throw error;
      if (error.code === "rate_limited") overLimit = error;
      return null;
    }
  }

  const { pathname, search } = new URL(request.url);
  const url = new URL(pathname + search, publicOrigin(runtime.config.env, headers));
  const method = request.method === "POST" ? "POST" : "GET";
  const body = method === "POST" ? await readSmallBody(request) : undefined;
  const { handlers } = await openNextAuth(runtime, headers, {
    authorize,
    intent: await recallIntent(runtime, request),
  });
  const response = await handlers[method](new NextRequest(url, { method, headers, body }));
  if (overLimit) throw overLimit;
  return response;
}
