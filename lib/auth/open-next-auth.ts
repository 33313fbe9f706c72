import type { NextAuthResult } from "next-auth";
import type { User } from "@/db/stores/users";
import type { Runtime } from "@/lib/runtime/runtime";
import { authCookie } from "./cookies";
import { type Intent, receiveIdentity } from "./outside-identity";
import { readProviders } from "./provider-settings";
import { outsideProvider } from "./providers";
import { endSession, openSession, readSessionId, SESSION_SECONDS, startSession } from "./sessions";

interface Visit {
  /** Says whom the credentials prove, if anybody. */
  authorize?(credentials: unknown): Promise<User | null>;
  intent?: Intent;
}

/** Visitors cause these, and they are told; the log need not be. */
const UNREMARKABLE = new Set(["CredentialsSignin", "UnknownAction", "MissingCSRF", "JWTSessionError"]);

/** next-auth, set up for one request: its cookies depend on the address that the browser used. */
export async function openNextAuth(
  runtime: Runtime,
  headers: Headers,
  { authorize, intent }: Visit = {},
): Promise<NextAuthResult> {
  const [{ default: NextAuth }, { default: Credentials }] = await Promise.all([
    import("next-auth"),
    import("next-auth/providers/credentials"),
  ]);
  const { env } = runtime.config;
  const providers = readProviders(env);
  const sessionToken = authCookie(runtime, headers, "session");

  return NextAuth({
    secret: runtime.keys.sessionSecret,
    basePath: "/api/auth",
    trustHost: true,
    useSecureCookies: sessionToken.options.secure,
    cookies: { sessionToken },
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in", signOut: "/account" },
    providers: [
      Credentials(authorize ? { authorize } : {}),
      ...providers.map((each) => outsideProvider(each, env)),
    ],

    callbacks: {
      async signIn({ user, account }) {
        if (account?.type === "credentials") return true;
        const issuer = providers.find(({ id }) => id === account?.provider)?.issuer;
        if (!account || !issuer) return false;
        const identity = { issuer, subject: account.providerAccountId, email: user.email ?? null };
        const outcome = await receiveIdentity(runtime, headers, identity, intent);
        if (typeof outcome === "string") return outcome;
        // Without an adapter, next-auth makes up an id and hands this same object to `jwt`.
        user.id = outcome.id;
        return true;
      },
      async jwt({ token, user, account }) {
        if (account && user.id) {
          // The new cookie replaces the old one, whose session nobody could then end.
          await endSession(runtime, await readSessionId(runtime, headers));
          const method = account.type === "credentials" ? "password" : account.provider;
          return { sub: user.id, sid: await startSession(runtime, headers, { userId: user.id, method }) };
        }
        const session = await openSession(runtime, token.sid);
        return session && !session.awaitsCode && !session.suspended
          ? { ...token, email: session.user.email }
          : null;
      },
      redirect({ url, baseUrl }) {
        const target = URL.parse(url, baseUrl);
        return target?.href.startsWith(`${baseUrl}/`) ? target.href : baseUrl;
      },
    },

    events: {
      async signOut(message) {
        if ("token" in message) await endSession(runtime, message.token?.sid);
      },
    },

    logger: {
      error(error) {
        if ("type" in error && UNREMARKABLE.has(String(error.type))) return;
        runtime.log("A sign-in failed", (error.cause as { err?: unknown } | undefined)?.err ?? error);
      },
    },
  });
}
