import type { Provider } from "next-auth/providers";
import { z } from "zod";
import type { Environment } from "@/lib/runtime/config";
import { readWebAddress } from "./origin";
import type { ProviderSettings } from "./provider-settings";
import { email } from "./schemas";

const GITHUB_TIMEOUT_MS = 10_000;

const oidcClaims = z.object({
  sub: z.string().min(1).max(255),
  email: z.unknown().optional(),
  email_verified: z.unknown().optional(),
});
const githubUser = z.object({
  id: z.int(),
  emails: z.array(z.object({ email: z.string(), primary: z.boolean(), verified: z.boolean() })),
});

/** Both profiles hold an email only if the provider has verified it. */
export function oidcProfile(claims: unknown) {
  const { sub, email: address, email_verified: verified } = oidcClaims.parse(claims);
  // Some providers send the flag as text.
  const isVerified = verified === true || verified === "true";
  return { id: sub, email: isVerified ? email.safeParse(address).data : undefined };
}

export function githubProfile(user: unknown) {
  const { id, emails } = githubUser.parse(user);
  const verified = emails.filter((each) => each.verified);
  const best = verified.find((each) => each.primary) ?? verified[0];
  return { id: String(id), email: email.safeParse(best?.email).data };
}

/** next-auth's own GitHub provider takes an email without asking whether it is verified. */
function github({ issuer, ...settings }: ProviderSettings, env: Environment): Provider {
  const site = new URL(issuer).origin;
  const usualApi = site === "https://github.com" ? "https://api.github.com" : `${site}/api/v3`;
  const api = readWebAddress(env, "AUTH_GITHUB_API_URL")?.href.replace(/\/$/, "") ?? usualApi;
  return {
    ...settings,
    type: "oauth",
    issuer: `${site}/login/oauth`,
    checks: ["state", "pkce"],
    client: { token_endpoint_auth_method: "client_secret_post" },
    authorization: { url: `${site}/login/oauth/authorize`, params: { scope: "user:email" } },
    token: `${site}/login/oauth/access_token`,
    userinfo: {
      url: `${api}/user`,
      async request({ tokens }: { tokens: { access_token?: string } }) {
        const get = async (path: string) => {
          const response = await fetch(api + path, {
            headers: { authorization: `Bearer ${tokens.access_token}`, "user-agent": "a0p" },
            signal: AbortSignal.timeout(GITHUB_TIMEOUT_MS),
          });
          if (!response.ok) throw new Error(`GitHub answered ${response.status} for ${path}.`);
          return response.json();
        };
        const [user, emails] = await Promise.all([get("/user"), get("/user/emails")]);
        return { ...user, emails };
      },
    },
    profile: githubProfile,
  };
}

export function outsideProvider(settings: ProviderSettings, env: Environment): Provider {
  if (settings.id === "github") return github(settings, env);
  return {
    ...settings,
    type: "oidc",
    checks: ["state", "pkce", "nonce"],
    authorization: { params: { scope: "openid email" } },
    // The ID token is still checked, but the standard promises the email only from the userinfo endpoint.
    idToken: false,
    profile: oidcProfile,
  };
}
