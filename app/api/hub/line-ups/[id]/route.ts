import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { deleteLineUp } from "@/lib/hub/line-ups";

export const DELETE = route(
  { summary: "Delete a saved line-up", params: idParams, reply: done },
  (caller, { params }) => deleteLineUp(caller, params.id),
);
