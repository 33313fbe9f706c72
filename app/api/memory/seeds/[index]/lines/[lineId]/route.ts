import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { deleteSeedLine } from "@/lib/seeds/edit-seeds";
import { lineParams } from "@/lib/seeds/schemas";

export const DELETE = route(
  { summary: "Delete one line of a seed, in every snapshot too", params: lineParams, reply: done },
  (caller, { params }) => deleteSeedLine(caller, params.index, params.lineId),
);
