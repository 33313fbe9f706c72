import { expect } from "vitest";
import { emulate } from "@/cli/demo/emulate";
import { startIdentityProvider } from "../stand-ins/identity-provider";
import { startServer } from "../support/server";
import { linkIn, visitor } from "../support/visitor";

export let provider, server;
let google, github;

/** One server for all of this folder. */
export async function start() {
  provider = await startIdentityProvider();
  google = await emulate("google", { users: [{ email: "gina@example.com" }] });
  github = await emulate("github", { users: [{ login: "hugo", email: "hugo@example.com" }] });
  const env = {
    ...provider.env,
    AUTH_GOOGLE_ID: "google-client",
    AUTH_GOOGLE_SECRET: "google-secret",
    AUTH_GOOGLE_ISSUER: google.direct,
    AUTH_GITHUB_ID: "github-client",
    AUTH_GITHUB_SECRET: "github-secret",
    AUTH_GITHUB_ISSUER: github.direct,
    AUTH_GITHUB_API_URL: github.direct,
  };
  server = await startServer({ env });
}

export const stop = () => Promise.all([server?.stop(), provider?.stop(), google?.close(), github?.close()]);

export async function replaceProvider() {
  await provider.stop();
  provider = await startIdentityProvider();
}

export const verified = (sub, email = `${sub}@example.com`) => ({ sub, email, email_verified: true });
export const leave = async (who, link?, id = "oidc") =>
  (await who.act("continueWithProvider", { provider: id, link: link && linkIn(link) })).data;
export const leaveToLink = async (who) => (await who.act("linkProviderAction", { provider: "oidc" })).data;
export const wayBack = async (url, init = {}) =>
  (await fetch(url, { redirect: "manual", ...init })).headers.get("location");

/** Follows a provider's redirect, and gives where a0p sends the browser next. */
export async function comeBack(who, url) {
  expect(new URL(url).origin).toBe(who.origin);
  const location = (await who.fetch(url.slice(who.origin.length))).headers.get("location");
  return location.replace(who.origin, "");
}

export async function finishAs(claims, who, url) {
  provider.claims = claims;
  return comeBack(who, await wayBack(url));
}

export async function signInAs(claims, link?, who = visitor(server)) {
  const landed = await finishAs(claims, who, await leave(who, link));
  return { landed, user: await who.user(), who };
}

/** A visitor whose requests a proxy on this machine passes on from `address`. */
export const from = (address, headers = {}) => visitor(server, { "x-forwarded-for": address, ...headers });

/** A form for one of next-auth's own routes, as its client library sends it. */
export async function postForm(who, path, fields) {
  const { csrfToken } = await (await who.fetch("/api/auth/csrf")).json();
  return who.fetch(`/api/auth/${path}`, {
    method: "POST",
    body: new URLSearchParams({ csrfToken, ...fields }),
  });
}
