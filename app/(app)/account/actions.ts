"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { z } from "zod";
import { deleteOwnAccount, deletionRequest } from "@/lib/account/delete-account";
import { createToken, revokeToken } from "@/lib/auth/api-tokens";
import { leaveForProvider, signBrowserOut } from "@/lib/auth/browser-session";
import { signDeviceOut, signOthersOut } from "@/lib/auth/devices";
import { changePassword } from "@/lib/auth/passwords";
import { code, newPassword, newToken, password, proof, providerId } from "@/lib/auth/schemas";
import {
  beginSecondFactor,
  confirmSecondFactor,
  removeSecondFactor,
  renewRecoveryCodes,
} from "@/lib/auth/second-factor";
import { unlinkIdentity } from "@/lib/auth/sign-in-methods";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";

export const createTokenAction = action({ input: newToken }, (caller, { name }) => createToken(caller, name));

export const revokeTokenAction = action({ input: idParams }, (caller, { id }) => revokeToken(caller, id));

export const changePasswordAction = action(
  { input: z.object({ current: password, password: newPassword }) },
  async (caller, { current, password: next }) => changePassword(caller, await headers(), { current, next }),
);

export const linkProviderAction = action(
  { input: z.object({ provider: providerId }) },
  ({ runtime, userId }, { provider }) => leaveForProvider(runtime, provider, { kind: "link", userId }),
);

export const unlinkIdentityAction = action({ input: idParams }, (caller, { id }) =>
  unlinkIdentity(caller, id),
);

export const signOutAction = action({ input: z.void() }, async ({ runtime }) => {
  await signBrowserOut(runtime);
  redirect("/sign-in");
});

export const beginSecondFactorAction = action({ input: z.object({ password }) }, async (caller, input) =>
  beginSecondFactor(caller, await headers(), input.password),
);

export const confirmSecondFactorAction = action({ input: z.object({ code }) }, async (caller, input) =>
  confirmSecondFactor(caller, await headers(), input.code),
);

export const renewRecoveryCodesAction = action({ input: proof }, async (caller, input) =>
  renewRecoveryCodes(caller, await headers(), input),
);

export const removeSecondFactorAction = action({ input: proof }, async (caller, input) =>
  removeSecondFactor(caller, await headers(), input),
);

export const signDeviceOutAction = action({ input: idParams }, (caller, { id }) => signDeviceOut(caller, id));

export const signOthersOutAction = action({ input: z.void() }, async (caller) =>
  signOthersOut(caller, await headers()),
);

export const deleteAccountAction = action({ input: deletionRequest }, async (caller, input) => {
  await deleteOwnAccount(caller, await headers(), input);
  await signBrowserOut(caller.runtime);
  redirect("/sign-in?deleted");
});
