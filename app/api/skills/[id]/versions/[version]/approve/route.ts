import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { approveSkill } from "@/lib/skills/decide";
import { versionParams } from "@/lib/skills/schemas";

export const POST = route(
  { summary: "Put exactly this version in force", params: versionParams, reply: done },
  (caller, { params }) => approveSkill(caller, params),
);
