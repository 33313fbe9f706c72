import { route } from "@/lib/http/route";
import { readSource } from "@/lib/transcripts/reports";
import { slugParams, sourceView } from "@/lib/transcripts/schemas";
import { startScan } from "@/lib/transcripts/start-scan";

export const POST = route(
  {
    summary: "Scan a transcript source with EDCM",
    description: "It runs in the background: read the source until its `scan.status` is no longer `running`.",
    params: slugParams,
    reply: sourceView,
  },
  async (caller, { params }) => {
    await startScan(caller, params.slug);
    return (await readSource(caller, params.slug)).source;
  },
);
