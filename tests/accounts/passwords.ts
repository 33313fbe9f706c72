import { describe, expect, test } from "vitest";
import { verifyChain } from "../support/chat";
import { everyRow, query } from "../support/database";
import { invite, join, linkIn, PASSWORD, visitor } from "../support/visitor";
import { from, postForm, server } from "./shared";

const stored = async () => (await everyRow(server.databaseUrl)).join();
describe("passwords", () => {
  test("a wrong password, an unknown email and an account without a password read the same", async () => {
    await join(server, "same@example.com");
    const who = from("192.0.2.1");
    for (const email of ["same@example.com", "unknown@example.com", "owner@localhost"]) {
      const { error } = await who.signIn(email, email === "owner@localhost" ? "" : "wrong");
      expect(error).toEqual({ code: "unauthenticated", message: "The email or the password is wrong." });
    }
    expect(await who.user()).toBeUndefined();
    expect((await who.signIn("SAME@example.com")).redirect).toBe("/");
    expect((await who.user()).email).toBe("same@example.com");
  });

  test("ten failures close one address for 15 minutes, even sent at once, and no other", async () => {
    const email = "target@example.com";
    await join(server, email);
    const guesser = from("192.0.2.2");
    const guesses = await Promise.all(
      Array.from({ length: 14 }, (_, n) => guesser.signIn(email, `guess ${n}`)),
    );
    expect(guesses.filter(({ error }) => error.code === "unauthenticated")).toHaveLength(10);
    expect((await guesser.signIn(email)).error).toEqual({
      code: "rate_limited",
      message: "The limit is 10 failed sign-ins in 15 minutes from one address. Try again in 15 min.",
    });

    const disguised = from("192.0.2.2", { "x-a0p-client-address": "192.0.2.99" });
    const byRoute = await postForm(disguised, "callback/credentials", { email, password: PASSWORD });
    expect(byRoute.status).toBe(429);
    expect(Number(byRoute.headers.get("retry-after"))).toBeGreaterThan(800);

    expect((await from("192.0.2.3").signIn(email)).redirect).toBe("/");
    await query(server.databaseUrl, "update sign_in_attempts set expires_at = now()");
    expect((await guesser.signIn(email)).redirect).toBe("/");
  });

  test("a right password is not a failure, and forgives none", async () => {
    await join(server, "insider@example.com");
    const insider = from("192.0.2.4");
    await insider.signIn("owner@localhost", "guess");
    await insider.signIn("insider@example.com");
    expect(
      await query(server.databaseUrl, "select count from sign_in_attempts where source = '192.0.2.4'"),
    ).toEqual([{ count: 1 }]);
  });

  test("changing one needs the current one, and signs the other browsers out", async () => {
    const phone = await join(server, "change@example.com");
    const laptop = visitor(server);
    await laptop.signIn("change@example.com");
    const change = (current) => phone.act("changePasswordAction", { current, password: "a newer password" });
    expect((await change("wrong")).error.code).toBe("forbidden");
    expect(await laptop.user()).toBeDefined();

    expect((await change(PASSWORD)).ok).toBe(true);
    expect([Boolean(await phone.user()), Boolean(await laptop.user())]).toEqual([true, false]);
    expect((await laptop.signIn("change@example.com")).ok).toBe(false);
    expect((await laptop.signIn("change@example.com", "a newer password")).redirect).toBe("/");
  });
});

describe("sessions", () => {
  test.each([
    ["action", (who) => who.act("signOutAction")],
    ["route", (who) => who.fetch("/api/auth/logout", { method: "POST" })],
    ["next-auth", (who) => postForm(who, "signout", {})],
    ["expiry", () => query(server.databaseUrl, "update sessions set expires_at = now()")],
  ])("one ended by %s is of no use to a copy of its cookie", async (how, end) => {
    const member = await join(server, `${how}@example.com`);
    const copy = visitor(server, { cookie: member.cookie() });
    const session = async () => (await copy.fetch("/api/auth/session")).json();
    expect((await session()).user).toEqual({ email: `${how}@example.com` });
    await end(member);
    expect([await member.user(), await copy.user(), await session()]).toEqual([undefined, undefined, null]);
  });

  test.each([
    ["a LAN address", { "x-forwarded-host": "192.168.1.20:3000" }, /^a0p-session-(?!.*Secure)/],
    [
      "an HTTPS proxy",
      { "x-forwarded-host": "a0p.example.test", "x-forwarded-proto": "https" },
      /^__Host-a0p-session-.*Secure/,
    ],
  ])("signing in works through %s", async (_, headers, cookie) => {
    const email = `${crypto.randomUUID()}@example.com`;
    await join(server, email);
    const who = visitor(server, headers);
    const { response, redirect } = await who.signIn(email);
    const session = response.headers.getSetCookie().find((line) => line.includes("a0p-session"));
    expect(redirect).toBe("/");
    expect(session).toMatch(cookie);
    expect(session).toMatch(/HttpOnly; SameSite=lax/i);
    expect((await who.user()).email).toBe(email);

    const byRoute = await postForm(who, "callback/credentials", {
      email,
      password: PASSWORD,
      callbackUrl: "/account",
    });
    expect(byRoute.headers.get("location")).toBe(`${who.origin}/account`);
    const invitation = await (await server.api("/api/invitations", { json: {}, headers })).json();
    expect(new URL(invitation.url).origin).toBe(who.origin);
  });

  test("no callbackUrl leads to another site", async () => {
    const who = visitor(server);
    for (const callbackUrl of [
      "https://elsewhere.test/",
      "//elsewhere.test",
      "/\\elsewhere.test",
      "/\t/elsewhere.test",
      `${server.url}@elsewhere.test`,
    ]) {
      const response = await postForm(who, "signout", { callbackUrl });
      expect(new URL(response.headers.get("location")).origin, callbackUrl).toBe(server.url);
    }
  });
});

describe("invitations", () => {
  const tryLink = async (url, email) => {
    const { redirect, error } = await visitor(server).signUp(url, email);
    return redirect ?? error.code;
  };

  test("one makes one member, even in a race, and is stored as a hash", async () => {
    const { id, url } = await invite(server, { name: "For the race" });
    expect(await stored()).not.toContain(linkIn(url).token);
    expect(await tryLink(url, "owner@localhost")).toBe("conflict");
    const results = await Promise.all([1, 2, 3, 4].map((n) => tryLink(url, `racer${n}@example.com`)));
    expect(results.sort()).toEqual(["/", "not_found", "not_found", "not_found"]);
    const { users } = await (await server.api("/api/admin/users")).json();
    expect(users.filter(({ email }) => email.startsWith("racer"))).toMatchObject([{ role: "member" }]);
    expect(await (await server.api("/api/invitations")).text()).not.toContain(id);
  });

  test("one that is revoked or has expired opens nothing, and none sets up the owner", async () => {
    const [revoked, expired, open] = await Promise.all([
      invite(server),
      invite(server),
      invite(server, { days: 2 }),
    ]);
    expect((new Date(open.expiresAt) - Date.now()) / 86_400_000).toBeCloseTo(2, 1);
    await server.api(`/api/invitations/${revoked.id}`, { method: "DELETE" });
    await query(server.databaseUrl, "update invitations set expires_at = now() where id = $1", [expired.id]);
    for (const url of [revoked.url, expired.url, open.url.replace("/invitation", "/setup")]) {
      expect(await tryLink(url, "late@example.com")).toBe("not_found");
    }
  });
});

describe("tokens and members for programs", () => {
  test("a token is shown once, works, and stops at once when revoked", async () => {
    const { id, token } = await (await server.api("/api/tokens", { json: { name: "Laptop" } })).json();
    expect(token).toMatch(/^a0p_[\w-]{43}$/);
    expect(await stored()).not.toContain(token.slice(4));
    const { tokens } = await (await server.api("/api/tokens", { token })).json();
    expect(tokens[0]).toEqual({ id, name: "Laptop", createdAt: expect.any(String) });
    expect((await server.api(`/api/tokens/${id}`, { method: "DELETE" })).status).toBe(200);
    expect((await server.api("/api/tokens", { token })).status).toBe(401);
    expect((await server.api(`/api/tokens/${id}`, { method: "DELETE" })).status).toBe(404);
  });

  test("POST /api/admin/users makes a member with a token, once for each email", async () => {
    const add = (email) => server.api("/api/admin/users", { json: { email } });
    const { id, token } = await (await add("Bot@example.com")).json();
    expect(await (await server.api("/api/auth/user", { token })).json()).toEqual({
      id,
      email: "bot@example.com",
      role: "member",
    });
    expect((await add("bot@EXAMPLE.com")).status).toBe(409);
    for (const email of ["", "no-at-sign", "nul\0@example.com", 7])
      expect((await add(email)).status).toBe(422);
    expect((await verifyChain(server, token)).valid).toBe(true);
  });
});

test("account changes are on the chain, with names and emails only in what can be erased", async () => {
  const member = await join(server, "private@example.com");
  const { data } = await member.act("createTokenAction", { name: "private name" });
  await member.act("revokeTokenAction", { id: data.id });
  const { events } = await (await member.fetch("/api/audit")).json();
  expect(events.map(({ event }) => event.payload.action).reverse()).toEqual([
    "account.created",
    "invitation.accepted",
    "account.password_set",
    "session.started",
    "token.created",
    "token.revoked",
  ]);

  const { id } = await invite(server, { name: "private guest" });
  await server.api(`/api/invitations/${id}`, { method: "DELETE" });
  await server.api("/api/admin/users", { json: { email: "private-bot@example.com" } });
  const owners = (await (await server.api("/api/audit?limit=3")).json()).events;
  expect(owners.map(({ event }) => event.payload.action)).toEqual([
    "member.created",
    "invitation.revoked",
    "invitation.created",
  ]);
  for (const { content } of owners) expect(content).toContain("private");
  expect(JSON.stringify(await query(server.databaseUrl, "select event from audit_events"))).not.toMatch(
    /private|@/,
  );
});
