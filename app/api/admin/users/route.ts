import { z } from "zod";
import { createMember, listMembers } from "@/lib/auth/members";
import { userReply } from "@/lib/auth/replies";
import { email } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List everybody who has an account",
    access: "owner",
    reply: z.object({ users: z.array(userReply) }),
  },
  async (owner) => ({ users: await listMembers(owner) }),
);

export const POST = route(
  {
    summary: "Make a member, with an API token",
    access: "owner",
    body: z.object({ email }),
    reply: z.object({ id: z.string(), token: z.string() }),
  },
  (owner, { body }) => createMember(owner, body.email),
);
