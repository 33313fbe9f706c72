import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { deleteProfile, editProfile } from "@/lib/resolver/profiles";
import { profileBody, profileReply } from "@/lib/resolver/schemas";

export const PATCH = route(
  {
    summary: "Edit a profile, in every place that has it",
    params: idParams,
    body: profileBody.partial(),
    reply: profileReply,
  },
  (caller, { params, body }) => editProfile(caller, params.id, body),
);

export const DELETE = route(
  { summary: "Delete a profile and its bindings", params: idParams, reply: done },
  (caller, { params }) => deleteProfile(caller, params.id),
);
