import { route } from "@/lib/http/route";
import { downloadSkills } from "@/lib/skills/export-skills";

export const GET = route(
  {
    summary: "All your skills, as a zip in the agentskills.io layout",
    description: "Of each, the approved version, or else the newest.",
    download: "application/zip",
  },
  (caller) => downloadSkills(caller),
);
