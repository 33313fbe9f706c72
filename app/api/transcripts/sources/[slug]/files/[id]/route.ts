import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { setFile } from "@/lib/transcripts/files";
import { fileParams } from "@/lib/transcripts/schemas";

export const PUT = route(
  { summary: "Add an earlier import to a transcript source", params: fileParams, reply: done },
  (caller, { params }) => setFile(caller, params, true),
);

export const DELETE = route(
  {
    summary: "Take an import out of a transcript source, and keep its conversations",
    params: fileParams,
    reply: done,
  },
  (caller, { params }) => setFile(caller, params, false),
);
