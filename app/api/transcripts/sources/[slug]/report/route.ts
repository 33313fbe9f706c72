import { AppError } from "@/engine/errors";
import { route } from "@/lib/http/route";
import { readSource } from "@/lib/transcripts/reports";
import { reportView, slugParams } from "@/lib/transcripts/schemas";

export const GET = route(
  {
    summary: "Read the report of a transcript source's last finished scan",
    params: slugParams,
    reply: reportView,
  },
  async (caller, { params }) => {
    const { report } = await readSource(caller, params.slug);
    if (!report) throw new AppError("not_found", "No scan of this source has finished yet.");
    return report;
  },
);
