import { dismissDiscovery } from "@/lib/discoveries/discoveries";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const DELETE = route(
  { summary: "Dismiss a draft, and take it out of the memory seeds", params: idParams, reply: done },
  (caller, { params }) => dismissDiscovery(caller, params.id),
);
