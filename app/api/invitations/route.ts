import { createInvitation, listInvitations } from "@/lib/auth/invitations";
import { newInvitation } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const GET = route({ summary: "List the open invitations", access: "owner" }, async (owner) => ({
  invitations: await listInvitations(owner),
}));

export const POST = route(
  { summary: "Make an invitation, whose link is shown only now", access: "owner", body: newInvitation },
  (owner, { body, request }) => createInvitation(owner, request.headers, body),
);
