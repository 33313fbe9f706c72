import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { deleteVersion } from "@/lib/skills/decide";
import { reviewVersion } from "@/lib/skills/review";
import { versionParams, versionReply } from "@/lib/skills/schemas";

export const GET = route(
  {
    summary: "A version's whole text, its files, and what it changes",
    params: versionParams,
    reply: versionReply,
  },
  (caller, { params }) => reviewVersion(caller, params),
);

export const DELETE = route(
  { summary: "Delete a version other than the approved one", params: versionParams, reply: done },
  (caller, { params }) => deleteVersion(caller, params),
);
