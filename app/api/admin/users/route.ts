import { z } from "zod";
import { member } from "@/engine/members/views";
import { createMember, listMembers } from "@/lib/admin/members";
import { memberQuery } from "@/lib/admin/schemas";
import { email } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List everybody who has an account",
    access: "owner",
    query: memberQuery,
    reply: z.object({
      users: z.array(member),
      next: z.string().nullable().describe("The next page's `after`"),
    }),
  },
  (owner, { query }) => listMembers(owner, query),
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
