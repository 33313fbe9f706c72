import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { resolveDrift } from "@/lib/seeds/edit-seeds";
import { driftRemedy, seedParams } from "@/lib/seeds/schemas";

export const POST = route(
  { summary: "Answer a seed's drift warning", params: seedParams, body: driftRemedy, reply: done },
  (caller, { params, body }) => resolveDrift(caller, params.index, body.remedy),
);
