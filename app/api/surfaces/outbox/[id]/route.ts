import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { dismissLetter } from "@/lib/surfaces/outbox/given-up";

export const DELETE = route(
  { summary: "Dismiss a message that the outbox gave up on", params: idParams, reply: done },
  (caller, { params }) => dismissLetter(caller, params.id),
);
