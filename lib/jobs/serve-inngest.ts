import { AppError } from "@/engine/errors";
import { readSmallBody } from "@/lib/http/read-json";
import type { Runtime } from "@/lib/runtime/runtime";

/** The SDK checks Inngest's signature, but only after it has read and parsed a body of any size. */
export async function serveInngest(runtime: Runtime, request: Request): Promise<Response> {
  const serve = runtime.config.inngest && (await runtime.jobs.runner()).serve;
  if (!serve) {
    const how = "Set INNGEST_EVENT_KEY and INNGEST_SIGNING_KEY to run them on Inngest.";
    throw new AppError("not_configured", `Jobs run on this server's own database. ${how}`);
  }
  const { url, method, headers } = request;
  const body = method === "GET" ? undefined : await readSmallBody(request);
  return serve(new Request(url, { method, headers, body }));
}
