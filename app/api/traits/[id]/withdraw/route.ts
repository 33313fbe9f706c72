import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { traitReply } from "@/lib/traits/schemas";
import { withdrawTrait } from "@/lib/traits/traits";

export const POST = route(
  { summary: "Turn a trait down, or take it out of force", params: idParams, reply: traitReply },
  (caller, { params }) => withdrawTrait(caller, params.id),
);
