import { describe, expect, test } from "vitest";
import { invite, join, visitor } from "../support/visitor";
import {
  comeBack,
  finishAs,
  leave,
  leaveToLink,
  provider,
  replaceProvider,
  server,
  signInAs,
  verified,
  wayBack,
} from "./shared";

describe("OpenID Connect", () => {
  test("an invitation makes the member, who is known by subject from then on", async () => {
    const { url } = await invite(server);
    const joined = await signInAs(verified("ada"), url);
    expect(joined).toMatchObject({ landed: "/", user: { email: "ada@example.com", role: "member" } });
    expect((await signInAs(verified("ada", "renamed@example.com"))).user).toEqual(joined.user);
    expect(await signInAs(verified("late"), url)).toMatchObject({
      landed: expect.stringContaining("error=link-closed"),
      user: undefined,
    });
  });

  test("a stranger gets no account, and a matching email opens nobody's", async () => {
    await join(server, "bea@example.com");
    for (const claims of [verified("stranger"), verified("bea")]) {
      expect(await signInAs(claims)).toMatchObject({ landed: "/sign-in?error=not-linked", user: undefined });
    }
    const invited = await signInAs(verified("bea"), (await invite(server)).url);
    expect(invited).toMatchObject({ landed: expect.stringContaining("error=email-taken"), user: undefined });
  });

  test("an unverified email makes no account, and leaves the invitation open", async () => {
    const { url } = await invite(server);
    const refused = await signInAs({ ...verified("cy"), email_verified: false }, url);
    expect(refused.user).toBeUndefined();
    expect(await (await refused.who.fetch(refused.landed)).text()).toContain("no verified email");
    expect((await signInAs(verified("cy"), url)).user.email).toBe("cy@example.com");
  });

  test("a signed-in user links an identity that nobody else holds, and unlinks it", async () => {
    const [dee, eve] = [await join(server, "dee@example.com"), await join(server, "eve@example.com")];
    expect(await finishAs(verified("dee-at-work"), dee, await leaveToLink(dee))).toBe("/account");
    expect(await finishAs(verified("dee-at-work"), eve, await leaveToLink(eve))).toContain("identity-taken");
    expect((await signInAs(verified("dee-at-work"))).user).toEqual(await dee.user());

    expect((await dee.act("unlinkIdentityAction", { id: await linkedId(dee) })).ok).toBe(true);
    expect((await signInAs(verified("dee-at-work"))).user).toBeUndefined();
  });

  async function linkedId(who) {
    const { events } = await (await who.fetch("/api/audit")).json();
    return events.find(({ event }) => event.payload.action === "identity.linked").event.refs[0];
  }

  test("the only way to sign in cannot be unlinked", async () => {
    const { who } = await signInAs(verified("fay"), (await invite(server)).url);
    const unlink = async () => who.act("unlinkIdentityAction", { id: await linkedId(who) });
    expect((await unlink()).error.code).toBe("conflict");
    await who.act("changePasswordAction", { current: "", password: "a first password" });
    expect((await unlink()).ok).toBe(true);
  });

  test("a link that was abandoned, or outlived its session, links nothing", async () => {
    const gus = await join(server, "gus@example.com");
    await leaveToLink(gus);
    expect((await signInAs(verified("next-person"), undefined, gus)).landed).toContain("not-linked");

    const url = await leaveToLink(gus);
    await gus.act("signOutAction");
    expect(await finishAs(verified("next-person"), gus, url)).toContain("signed-out");
  });

  test.each(["state", "nonce", "code_challenge"])("a changed %s signs nobody in", async (name) => {
    await signInAs(verified(name), (await invite(server)).url);
    const who = visitor(server);
    const url = new URL(await leave(who));
    expect(url.searchParams.get(name)).toBeTruthy();
    url.searchParams.set(name, "x".repeat(43));
    expect(await finishAs(verified(name), who, url)).toMatch(/^\/sign-in\?error=/);
    expect(await who.user()).toBeUndefined();
  });

  test("it works behind an HTTPS proxy", async () => {
    const who = visitor(server, { "x-forwarded-host": "a0p.example.test", "x-forwarded-proto": "https" });
    expect((await signInAs(verified("proxied"), (await invite(server)).url, who)).user.role).toBe("member");
  });

  test("the set-up link makes its holder the owner", async () => {
    expect((await signInAs(verified("boss"), server.setupUrl)).user).toMatchObject({
      email: "boss@example.com",
      role: "owner",
    });
  });
});

test.each([
  ["google", "gina@example.com"],
  ["github", "hugo@example.com"],
])("%s: an invitation makes the member, who then signs in", async (id, email) => {
  for (const link of [(await invite(server)).url, undefined]) {
    const who = visitor(server);
    const url = await leave(who, link, id);
    // The emulator shows one form for each of its users.
    const form = (await (await fetch(url)).text()).split("<form").find((each) => each.includes(email));
    const fields = [...form.matchAll(/name="(\w+)" value="([^"]*)"/g)].map(([, name, value]) => [
      name,
      value,
    ]);
    const target = new URL(/action="([^"]+)"/.exec(form)[1], url);
    expect(
      await comeBack(who, await wayBack(target, { method: "POST", body: new URLSearchParams(fields) })),
    ).toBe("/");
    expect((await who.user()).email).toBe(email);
  }
});

test("AUTH_URL is the address for links and providers; a password works at any other", async () => {
  await server.restart({ AUTH_URL: "https://a0p.example.test" });
  const { url } = await invite(server);
  expect(new URL(url).origin).toBe("https://a0p.example.test");
  const proxied = visitor(server, { "x-forwarded-host": "a0p.example.test", "x-forwarded-proto": "https" });
  expect((await signInAs(verified("public"), url, proxied)).landed).toBe("/");

  const local = await join(server, "local@example.com");
  expect((await local.user()).email).toBe("local@example.com");
  expect((await local.act("linkProviderAction", { provider: "oidc" })).error.message).toContain(
    "works only at https://a0p.example.test",
  );
});

test("the same subject under another issuer is a stranger, and an issuer that is down is named", async () => {
  const proxy = { "x-forwarded-host": "a0p.example.test", "x-forwarded-proto": "https" };
  expect((await signInAs(verified("public"), undefined, visitor(server, proxy))).user.email).toBe(
    "public@example.com",
  );
  await replaceProvider();
  const { error } = await visitor(server, proxy).act("continueWithProvider", { provider: "oidc" });
  expect(error).toEqual({ code: "upstream", message: expect.stringContaining("Acme did not answer") });

  await server.restart({ ...provider.env, AUTH_URL: server.url });
  expect((await signInAs(verified("public"))).landed).toContain("not-linked");
  expect((await signInAs(verified("moved"), (await invite(server)).url)).user.email).toBe(
    "moved@example.com",
  );
});
