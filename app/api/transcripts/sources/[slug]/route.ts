import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { readSource } from "@/lib/transcripts/reports";
import { slugParams, sourceView } from "@/lib/transcripts/schemas";
import { deleteSource } from "@/lib/transcripts/sources";

export const GET = route(
  {
    summary: "Read a transcript source, and how far its scan has come",
    params: slugParams,
    reply: sourceView,
  },
  async (caller, { params }) => (await readSource(caller, params.slug)).source,
);

export const DELETE = route(
  {
    summary: "Delete a transcript source and its report, but not its conversations",
    params: slugParams,
    reply: done,
  },
  (caller, { params }) => deleteSource(caller, params.slug),
);
