import { z } from "zod";
import { route } from "@/lib/http/route";
import { importFileOf } from "@/lib/import/start-import";
import { importInto, listFiles } from "@/lib/transcripts/files";
import { fileView, slugParams } from "@/lib/transcripts/schemas";

export const GET = route(
  {
    summary: "List a transcript source's newest 100 imports",
    params: slugParams,
    reply: z.object({ files: z.array(fileView) }),
  },
  async (caller, { params }) => ({ files: await listFiles(caller, params.slug) }),
);

export const POST = route(
  {
    summary: "Import a file into a transcript source",
    description: "As `POST /api/import` does. The reply is the import's id.",
    params: slugParams,
    upload: "file",
    reply: z.object({ id: z.string() }),
  },
  (caller, { params, request }) => importInto(caller, params.slug, importFileOf(caller, request)),
);
