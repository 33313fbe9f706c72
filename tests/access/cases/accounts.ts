import { own, ownerOnly, theirs } from "../calls";

export function accountsCases(first, password: string) {
  return {
    "GET /api/tokens": own(),
    "POST /api/tokens": own({ input: { name: "Mine" } }),
    "DELETE /api/tokens/[id]": theirs({ params: { id: first.token } }),
    "action createTokenAction": own({ input: { name: "Mine" } }),
    "action revokeTokenAction": theirs({ input: { id: first.token } }),

    "GET /api/admin/users": ownerOnly(),
    "POST /api/admin/users": ownerOnly({ input: { email: "third@example.com" } }),
    "GET /api/invitations": ownerOnly(),
    "POST /api/invitations": ownerOnly({ input: {} }),
    "DELETE /api/invitations/[id]": ownerOnly({ params: { id: first.invitation } }),
    "action createInvitationAction": ownerOnly({ input: {} }),
    "action revokeInvitationAction": ownerOnly({ input: { id: first.invitation } }),

    "GET /api/auth/user": own(),
    "page /account": own(),
    "action linkProviderAction": own({ input: { provider: "oidc" } }),
    "action unlinkIdentityAction": theirs({ input: { id: first.identity } }),
    "action changePasswordAction": own({ input: { current: password, password } }),
    "POST /api/auth/logout": own(),
    "action signOutAction": own(),
  };
}
