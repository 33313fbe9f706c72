import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { downloadSkill } from "@/lib/skills/export-skills";
import { versionQuery } from "@/lib/skills/schemas";

export const GET = route(
  {
    summary: "One skill, as a zip in the agentskills.io layout",
    description: "Without `version`, the approved one, or else the newest.",
    params: idParams,
    query: versionQuery,
    download: "application/zip",
  },
  (caller, { params, query }) => downloadSkill(caller, params.id, query.version),
);
