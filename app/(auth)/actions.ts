"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { z } from "zod";
import { leaveForProvider, signBrowserIn, signBrowserOut } from "@/lib/auth/browser-session";
import { requestLink } from "@/lib/auth/link-mail";
import { checkCredentials, resetPassword } from "@/lib/auth/passwords";
import { code, credentials, email, entryLink, linkToken, newPassword, providerId } from "@/lib/auth/schemas";
import { enterCode } from "@/lib/auth/second-factor";
import { signUp } from "@/lib/auth/sign-up";
import { findPortalLogin } from "@/lib/billing/portal";
import { publicAction } from "@/lib/http/action";

export const signInWithPassword = publicAction({ input: credentials }, async (runtime, input) => {
  redirect(await signBrowserIn(runtime, await checkCredentials(runtime, await headers(), input)));
});

export const signUpWithPassword = publicAction(
  { input: z.object({ link: entryLink, email, password: newPassword }) },
  async (runtime, { link, ...applicant }) => {
    redirect(await signBrowserIn(runtime, await signUp(runtime, await headers(), link, applicant)));
  },
);

export const continueWithProvider = publicAction(
  { input: z.object({ provider: providerId, link: entryLink.optional() }) },
  (runtime, { provider, link }) => leaveForProvider(runtime, provider, link),
);

export const signInWithCode = publicAction({ input: z.object({ code }) }, async (runtime, input) => {
  await enterCode(runtime, await headers(), input.code);
  redirect("/");
});

export const startAgain = publicAction({ input: z.void() }, async (runtime) => {
  await signBrowserOut(runtime);
  redirect("/sign-in");
});

export const askForLink = publicAction(
  { input: z.object({ purpose: z.enum(["reset", "sign-up"]), email }) },
  async (runtime, input) => {
    await requestLink(runtime, await headers(), input.purpose, input.email);
    return { email: input.email };
  },
);

export const setPasswordByLink = publicAction(
  { input: z.object({ token: linkToken, password: newPassword }) },
  async (runtime, { token, password }) => {
    redirect(await signBrowserIn(runtime, await resetPassword(runtime, token, password)));
  },
);

export const findPortalLoginAction = publicAction({ input: z.void() }, (runtime) => findPortalLogin(runtime));
