import { route } from "@/lib/http/route";
import { reviseSkill } from "@/lib/skills/author";
import { addedSkill, skillText, versionParams } from "@/lib/skills/schemas";

export const POST = route(
  {
    summary: "Make a new, pending version from this one",
    description: "Its files, and triggers that are left out, carry over.",
    params: versionParams,
    body: skillText,
    reply: addedSkill,
  },
  (caller, { params, body }) => reviseSkill(caller, params, body),
);
