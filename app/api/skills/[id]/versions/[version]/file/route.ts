import { route } from "@/lib/http/route";
import { downloadSkillFile } from "@/lib/skills/export-skills";
import { fileQuery, versionParams } from "@/lib/skills/schemas";

export const GET = route(
  {
    summary: "One of a version's files",
    params: versionParams,
    query: fileQuery,
    download: "application/octet-stream",
  },
  (caller, { params, query }) => downloadSkillFile(caller, params, query.path),
);
