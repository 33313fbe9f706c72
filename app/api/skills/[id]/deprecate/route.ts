import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { deprecateSkill } from "@/lib/skills/decide";

export const POST = route(
  {
    summary: "Stop using a skill, until one of its versions is approved again",
    params: idParams,
    reply: done,
  },
  (caller, { params }) => deprecateSkill(caller, params.id),
);
