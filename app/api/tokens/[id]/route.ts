import { revokeToken } from "@/lib/auth/api-tokens";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const DELETE = route({ summary: "Revoke an API token", params: idParams }, (caller, { params }) =>
  revokeToken(caller, params.id),
);
