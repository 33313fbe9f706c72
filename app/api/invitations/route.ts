import { z } from "zod";
import { createInvitation, listInvitations } from "@/lib/auth/invitations";
import { invitationReply } from "@/lib/auth/replies";
import { newInvitation } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List the open invitations",
    access: "owner",
    reply: z.object({ invitations: z.array(invitationReply) }),
  },
  async (owner) => ({
    invitations: await listInvitations(owner),
  }),
);

export const POST = route(
  {
    summary: "Make an invitation, whose link is shown only now",
    access: "owner",
    body: newInvitation,
    reply: invitationReply.extend({ url: z.string() }),
  },
  (owner, { body, request }) => createInvitation(owner, request.headers, body),
);
