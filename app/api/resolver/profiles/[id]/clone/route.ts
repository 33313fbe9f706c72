import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { cloneProfile } from "@/lib/resolver/profiles";
import { cloneBody, profileReply } from "@/lib/resolver/schemas";

export const POST = route(
  {
    summary: "Make an independent copy of a profile",
    params: idParams,
    body: cloneBody,
    reply: profileReply,
  },
  (caller, { params, body }) => cloneProfile(caller, params.id, body.name),
);
