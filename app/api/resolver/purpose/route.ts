import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { setPurpose } from "@/lib/resolver/bindings";
import { purposeBody } from "@/lib/resolver/schemas";

export const PUT = route(
  { summary: "Say what a room is for", body: purposeBody, reply: done },
  (caller, { body }) => setPurpose(caller, body),
);
