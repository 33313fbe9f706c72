import { own, theirs } from "../calls";

/** It is on the caller's own account, and its proof is wrong. */
const refused = (call) => ({ ...call, outcome: "forbidden" });

export function accountsCases(first, password: string) {
  return {
    "GET /api/tokens": own(),
    "POST /api/tokens": own({ input: { name: "Mine" } }),
    "DELETE /api/tokens/[id]": theirs({ params: { id: first.token } }),
    "action createTokenAction": own({ input: { name: "Mine" } }),
    "action revokeTokenAction": theirs({ input: { id: first.token } }),

    "GET /api/account/export": own(),
    "GET /api/account/devices": own(),
    "DELETE /api/account/devices": own(),
    "DELETE /api/account/devices/[id]": theirs({ params: { id: first.session } }),
    "action signDeviceOutAction": theirs({ input: { id: first.session } }),
    "action signOthersOutAction": own(),
    "action beginSecondFactorAction": own({ input: { password } }),
    "action confirmSecondFactorAction": refused({ input: { code: "wrong" } }),
    "action renewRecoveryCodesAction": refused({ input: {} }),
    "action removeSecondFactorAction": own({ input: { password } }),
    "POST /api/account/delete": refused({ input: { email: "other@example.com", password } }),
    "action deleteAccountAction": refused({ input: { email: "other@example.com", password } }),

    "GET /api/auth/user": own(),
    "page /account": own(),
    "action linkProviderAction": own({ input: { provider: "oidc" } }),
    "action unlinkIdentityAction": theirs({ input: { id: first.identity } }),
    "action changePasswordAction": own({ input: { current: password, password } }),
    "POST /api/auth/logout": own(),
    "action signOutAction": own(),
  };
}
