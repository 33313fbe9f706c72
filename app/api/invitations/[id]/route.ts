import { revokeInvitation } from "@/lib/auth/invitations";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const DELETE = route(
  { summary: "Revoke an invitation", access: "owner", params: idParams, reply: done },
  (owner, { params }) => revokeInvitation(owner, params.id),
);
