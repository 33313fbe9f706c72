"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { z } from "zod";
import { leaveForProvider, signBrowserIn } from "@/lib/auth/browser-session";
import { checkCredentials } from "@/lib/auth/passwords";
import { credentials, email, entryLink, newPassword, providerId } from "@/lib/auth/schemas";
import { signUp } from "@/lib/auth/sign-up";
import { publicAction } from "@/lib/http/action";

export const signInWithPassword = publicAction({ input: credentials }, async (runtime, input) => {
  await signBrowserIn(runtime, await checkCredentials(runtime, await headers(), input));
  redirect("/");
});

export const signUpWithPassword = publicAction(
  { input: z.object({ link: entryLink, email, password: newPassword }) },
  async (runtime, { link, ...applicant }) => {
    await signBrowserIn(runtime, await signUp(runtime, link, applicant));
    redirect("/");
  },
);

export const continueWithProvider = publicAction(
  { input: z.object({ provider: providerId, link: entryLink.optional() }) },
  (runtime, { provider, link }) => leaveForProvider(runtime, provider, link),
);
