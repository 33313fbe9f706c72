import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { traitReply } from "@/lib/traits/schemas";
import { approveTrait } from "@/lib/traits/traits";

export const POST = route(
  { summary: "Put a trait in force", params: idParams, reply: traitReply },
  (caller, { params }) => approveTrait(caller, params.id),
);
