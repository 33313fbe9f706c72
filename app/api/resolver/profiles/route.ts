import { z } from "zod";
import { route } from "@/lib/http/route";
import { addProfile, listProfiles } from "@/lib/resolver/profiles";
import { profileBody, profileReply } from "@/lib/resolver/schemas";

const listed = profileReply.extend({
  scopes: z.array(z.string()).describe("The places that it is bound to"),
});

export const GET = route(
  { summary: "List your profiles, oldest first", reply: z.object({ profiles: z.array(listed) }) },
  async (caller) => ({ profiles: await listProfiles(caller) }),
);

export const POST = route(
  {
    summary: "Add a profile, which applies nowhere until it is bound",
    body: profileBody,
    reply: profileReply,
  },
  (caller, { body }) => addProfile(caller, body),
);
