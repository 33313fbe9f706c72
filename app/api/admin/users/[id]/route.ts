import { memberDetails } from "@/engine/members/views";
import { deleteMember, readMember, updateMember } from "@/lib/admin/members";
import { memberPatch } from "@/lib/admin/schemas";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

const ofMember = { access: "owner", params: idParams } as const;

export const GET = route(
  { ...ofMember, summary: "A member's standing, terms and plan", reply: memberDetails },
  (owner, { params }) => readMember(owner, params.id),
);

export const PATCH = route(
  {
    ...ofMember,
    summary: "Suspend or reinstate a member, or set their terms",
    description: "A term that is null follows the rule for all members again.",
    body: memberPatch,
    example: { monthlyUsd: 50 },
    reply: memberDetails,
  },
  (owner, { params, body }) => updateMember(owner, params.id, body),
);

export const DELETE = route(
  { ...ofMember, summary: "Delete a member, with all of their data", reply: done },
  (owner, { params }) => deleteMember(owner, params.id),
);
