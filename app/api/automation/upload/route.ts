import { z } from "zod";
import { readSpecFile } from "@/lib/automation/read-spec";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Read a spec from a file in any common encoding, sent as the multipart field `file`",
    description: "It stores nothing. Send the text to `POST /api/automation`.",
    upload: "file",
    reply: z.object({ spec: z.string() }),
  },
  (_caller, { request }) => readSpecFile(request),
);
