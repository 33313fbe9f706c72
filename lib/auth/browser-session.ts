import { cookies, headers } from "next/headers";
import { findSecondFactor } from "@/db/stores/second-factors";
import type { User } from "@/db/stores/users";
import { AppError } from "@/engine/errors";
import { runtimeFor } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { authCookie } from "./cookies";
import { rememberIntent } from "./intent-cookie";
import { openNextAuth } from "./open-next-auth";
import { browserOrigin, publicOrigin } from "./origin";
import type { Intent } from "./outside-identity";
import { readProviders } from "./provider-settings";
import type { ProviderId } from "./schemas";
import { endSession, readSessionId } from "./sessions";

const THEN_HOME = { redirect: false, redirectTo: "/" } as const;

/** Gives this browser a session as a user whose password has just been checked or chosen, and the path to go to. */
export async function signBrowserIn(runtime: Runtime, user: User): Promise<string> {
  const { signIn } = await openNextAuth(runtime, await headers(), { authorize: async () => user });
  await signIn("credentials", THEN_HOME);
  return (await findSecondFactor(runtimeFor(runtime, user.id)))?.confirmedAt ? "/sign-in" : "/";
}

/** Whether it was signed in. A copy of the cookie stops working too. */
export async function signBrowserOut(runtime: Runtime): Promise<boolean> {
  const sent = await headers();
  const ended = await endSession(runtime, await readSessionId(runtime, sent));
  const { name, options } = authCookie(runtime, sent, "session");
  (await cookies()).set(name, "", { ...options, maxAge: 0 });
  return ended;
}

/** Prepares this browser for a trip to a provider, and gives the address to send it to. */
export async function leaveForProvider(runtime: Runtime, id: ProviderId, intent?: Intent): Promise<string> {
  const { env } = runtime.config;
  const sent = await headers();
  const provider = readProviders(env).find((each) => each.id === id);
  if (!provider) throw new AppError("not_configured", "That way to sign in is not set up here.");
  const returnTo = publicOrigin(env, sent);
  if (returnTo !== browserOrigin(env, sent).origin) {
    throw new AppError(
      "conflict",
      `${provider.name} works only at ${returnTo}. Open a0p there, or use a password.`,
    );
  }

  const { signIn } = await openNextAuth(runtime, sent);
  const url: string = await signIn(id, THEN_HOME);
  // When discovery fails, next-auth logs why and gives one of its own pages.
  if (!new URL(url).searchParams.has("state")) {
    throw new AppError(
      "upstream",
      `${provider.name} did not answer as expected. The server's log has the details.`,
    );
  }
  if (intent) await rememberIntent(runtime, sent, url, intent);
  return url;
}
