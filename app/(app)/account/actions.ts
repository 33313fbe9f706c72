"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { z } from "zod";
import { createToken, revokeToken } from "@/lib/auth/api-tokens";
import { leaveForProvider, signBrowserOut } from "@/lib/auth/browser-session";
import { createInvitation, revokeInvitation } from "@/lib/auth/invitations";
import { changePassword } from "@/lib/auth/passwords";
import { newInvitation, newPassword, newToken, password, providerId } from "@/lib/auth/schemas";
import { unlinkIdentity } from "@/lib/auth/sign-in-methods";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";

export const createTokenAction = action({ input: newToken }, (caller, { name }) => createToken(caller, name));

export const revokeTokenAction = action({ input: idParams }, (caller, { id }) => revokeToken(caller, id));

export const createInvitationAction = action(
  { input: newInvitation, access: "owner" },
  async (owner, input) => createInvitation(owner, await headers(), input),
);

export const revokeInvitationAction = action({ input: idParams, access: "owner" }, (owner, { id }) =>
  revokeInvitation(owner, id),
);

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
