import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { traitBody, traitReply } from "@/lib/traits/schemas";
import { deleteTrait, editTrait } from "@/lib/traits/traits";

export const PATCH = route(
  { summary: "Reword a trait, which keeps its status", params: idParams, body: traitBody, reply: traitReply },
  (caller, { params, body }) => editTrait(caller, params.id, body.text),
);

export const DELETE = route(
  { summary: "Delete a trait and its evidence", params: idParams, reply: done },
  (caller, { params }) => deleteTrait(caller, params.id),
);
