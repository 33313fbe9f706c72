import { z } from "zod";
import { route } from "@/lib/http/route";
import { listSources } from "@/lib/transcripts/reports";
import { newSource, sourceView } from "@/lib/transcripts/schemas";
import { createSource } from "@/lib/transcripts/sources";

export const GET = route(
  {
    summary: "List your transcript sources, that of all imports first",
    reply: z.object({ sources: z.array(sourceView) }),
  },
  async (caller) => ({ sources: await listSources(caller) }),
);

export const POST = route(
  {
    summary: "Create a transcript source",
    body: newSource,
    example: { displayName: "Support chats" },
    reply: sourceView.pick({ slug: true, name: true }),
  },
  (caller, { body }) => createSource(caller, body.displayName),
);
