import { ownerOnly, theirs } from "../calls";

export function adminCases(first) {
  const id = first.userId;
  return {
    "GET /api/admin/users": ownerOnly(),
    "POST /api/admin/users": ownerOnly({ input: { email: "third@example.com" } }),
    "GET /api/invitations": ownerOnly(),
    "POST /api/invitations": ownerOnly({ input: {} }),
    "DELETE /api/invitations/[id]": ownerOnly({ params: { id: first.invitation } }),
    "action createInvitationAction": ownerOnly({ input: {} }),
    "action revokeInvitationAction": ownerOnly({ input: { id: first.invitation } }),

    "GET /api/admin/users/[id]": ownerOnly({ params: { id } }),
    "PATCH /api/admin/users/[id]": ownerOnly({ params: { id }, input: { suspended: true } }),
    "DELETE /api/admin/users/[id]": ownerOnly({ params: { id } }),
    "PUT /api/admin/users/[id]/plan": ownerOnly({ params: { id }, input: { plan: "core" } }),
    "POST /api/admin/users/[id]/credits": ownerOnly({ params: { id }, input: { usd: 5 } }),
    "GET /api/admin/revenue": ownerOnly(),
    "action updateMemberAction": ownerOnly({ input: { id, suspended: true } }),
    "action deleteMemberAction": ownerOnly({ input: { id } }),
    "action givePlanAction": ownerOnly({ input: { id, plan: "core" } }),
    "action giveCreditsAction": ownerOnly({ input: { id, usd: 5 } }),
    "page /account/admin": theirs({}),
    "page /account/admin/[id]": theirs({ params: { id } }),
    "page /account/admin/revenue": theirs({}),
  };
}
