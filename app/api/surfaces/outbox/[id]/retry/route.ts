import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { retryLetter } from "@/lib/surfaces/outbox/given-up";

export const POST = route(
  { summary: "Try again a message that the outbox gave up on", params: idParams, reply: done },
  (caller, { params }) => retryLetter(caller, params.id),
);
