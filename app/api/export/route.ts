import { z } from "zod";
import { exportHistory } from "@/lib/export/export-history";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "Download all your conversations",
    description:
      "`json` is a0p's own import format. `markdown` is a zip, and so is `all`, which holds both and your memory.",
    query: z.object({ format: z.enum(["json", "markdown", "all"]).default("json") }),
    download: "application/json",
  },
  (caller, { query }) => exportHistory(caller, query.format),
);
