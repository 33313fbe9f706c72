import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { listBindings, setBinding } from "@/lib/resolver/bindings";
import { bindingBody, bindingsReply } from "@/lib/resolver/schemas";

export const GET = route({ summary: "List your bindings", reply: bindingsReply }, async (caller) => ({
  bindings: await listBindings(caller),
}));

export const PUT = route(
  { summary: "Bind an item to a place, or remove its binding", body: bindingBody, reply: done },
  (caller, { body }) => setBinding(caller, body),
);
