import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { deleteSkill } from "@/lib/skills/decide";
import { skillWithVersions } from "@/lib/skills/schemas";
import { getSkill } from "@/lib/skills/skills";

export const GET = route(
  { summary: "A skill and its versions, oldest first", params: idParams, reply: skillWithVersions },
  (caller, { params }) => getSkill(caller, params.id),
);

export const DELETE = route(
  { summary: "Delete a skill with all its versions", params: idParams, reply: done },
  (caller, { params }) => deleteSkill(caller, params.id),
);
