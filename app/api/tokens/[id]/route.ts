import { revokeToken } from "@/lib/auth/api-tokens";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const DELETE = route(
  { summary: "Revoke an API token", params: idParams, reply: done },
  (caller, { params }) => revokeToken(caller, params.id),
);
