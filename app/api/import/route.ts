import { z } from "zod";
import { pageLimit } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { listImports } from "@/lib/import/imports";
import { importView } from "@/lib/import/schemas";
import { importFileOf, startImport } from "@/lib/import/start-import";

export const GET = route(
  {
    summary: "List your imports, newest first",
    query: z.object({ limit: pageLimit }),
    reply: z.object({ imports: z.array(importView) }),
  },
  async (caller, { query }) => ({ imports: await listImports(caller, query.limit) }),
);

export const POST = route(
  {
    summary: "Import conversations from a file, sent as the multipart field `file`",
    description: "The format is detected. The import runs in the background: ask for it by its id.",
    upload: "file",
    reply: z.object({ id: z.string() }),
  },
  (caller, { request }) => startImport(caller, importFileOf(caller, request)),
);
