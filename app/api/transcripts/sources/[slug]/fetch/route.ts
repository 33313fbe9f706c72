import { z } from "zod";
import { route } from "@/lib/http/route";
import { fetchTranscript } from "@/lib/transcripts/fetch-transcript";
import { fetchRequest, slugParams } from "@/lib/transcripts/schemas";

export const POST = route(
  {
    summary: "Import a transcript from a public address into a source, as outside content",
    description:
      "The reply is the import's id. Its conversations can be read and searched, but not continued.",
    params: slugParams,
    body: fetchRequest,
    example: { url: "https://example.com/conversations.json" },
    reply: z.object({ id: z.string() }),
  },
  (caller, { params, body, request }) =>
    fetchTranscript(caller, { ...body, ...params }, { signal: request.signal }),
);
