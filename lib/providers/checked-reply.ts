import { APICallError } from "@ai-sdk/provider";
import { z } from "zod";
import { createRedactor } from "@/engine/text/redact";
import { readBody } from "@/lib/network/read-body";
import type { Connection } from "./provider";

const MOST_BYTES = 4 * 1024 * 1024;
const NOT_A_STREAM = /^(application\/json|text\/html)/i;
const EVENT_STREAM = /^\s*(data|event|id)?:/;

const errorInside = z.object({ error: z.object({ code: z.int().min(400).max(599) }) });

function statusInside(body: string): number | undefined {
  try {
    return errorInside.parse(JSON.parse(body)).error.code;
  } catch {
    return undefined;
  }
}

/**
 * A connection for streamed calls. An SDK reads any 200 as a stream, and would take a web page or an
 * error under that status for an empty answer; here they fail with their body, less the key.
 */
export function withCheckedReplies(connection: Connection): Connection {
  const fetch: Connection["fetch"] = async (input, init) => {
    const response = await connection.fetch(input, init);
    const { ok, status, headers } = response;
    if (ok && !NOT_A_STREAM.test(headers.get("content-type") ?? "")) return response;

    const body = new TextDecoder().decode((await readBody(response, MOST_BYTES)).body);
    if (ok && EVENT_STREAM.test(body)) return new Response(body);
    throw new APICallError({
      message: ok ? "it did not stream its answer" : `HTTP ${status}`,
      url: String(input),
      requestBodyValues: undefined,
      statusCode: ok ? statusInside(body) : status,
      responseHeaders: Object.fromEntries(headers),
      responseBody: createRedactor([connection.apiKey])(body),
    });
  };
  return { ...connection, fetch };
}
