import { expect, test } from "vitest";
import { readProviders } from "./provider-settings";
import { githubProfile, oidcProfile, outsideProvider } from "./providers";

test.each([
  [true, "ada@example.com"],
  ["true", "ada@example.com"],
  [false, undefined],
  ["false", undefined],
  [undefined, undefined],
])("OpenID Connect with email_verified %j gives the email %j", (email_verified, email) => {
  expect(oidcProfile({ sub: "1", email: "Ada@Example.com", email_verified })).toEqual({ id: "1", email });
});

test("GitHub gives the primary email if it is verified, else another verified one, else none", () => {
  const emailOf = (...emails) => githubProfile({ id: 7, email: "public@example.com", emails }).email;
  const primary = { email: "primary@example.com", primary: true, verified: true };
  const other = { email: "other@example.com", primary: false, verified: true };
  expect(emailOf(other, primary)).toBe(primary.email);
  expect(emailOf({ ...primary, verified: false }, other)).toBe(other.email);
  expect(emailOf({ ...primary, verified: false })).toBeUndefined();
});

test("Google and GitHub need only an id and a secret, and use state and PKCE", () => {
  const env = { AUTH_GOOGLE_ID: "g", AUTH_GOOGLE_SECRET: "s", AUTH_GITHUB_ID: "h", AUTH_GITHUB_SECRET: "t" };
  expect(readProviders(env).map((each) => outsideProvider(each, env))).toMatchObject([
    { id: "google", issuer: "https://accounts.google.com/", checks: ["state", "pkce", "nonce"] },
    {
      id: "github",
      token: "https://github.com/login/oauth/access_token",
      userinfo: { url: "https://api.github.com/user" },
      checks: ["state", "pkce"],
    },
  ]);
});

test.each([
  [{ AUTH_GOOGLE_ID: "g" }, "AUTH_GOOGLE_SECRET must be too"],
  [{ AUTH_GITHUB_SECRET: "s" }, "AUTH_GITHUB_ID must be too"],
  [{ AUTH_OIDC_ID: "o", AUTH_OIDC_SECRET: "s" }, "AUTH_OIDC_ISSUER must be too"],
  [{ AUTH_OIDC_ID: "o", AUTH_OIDC_SECRET: "s", AUTH_OIDC_ISSUER: "id.example.com" }, "starts with https://"],
])("%j is refused", (env, message) => expect(() => readProviders(env)).toThrow(message));
