import { expect, onTestFinished, test } from "vitest";
import { setSettings } from "../support/configure";
import { query } from "../support/database";
import { importFile } from "../support/imports";
import { join, PASSWORD, visitor } from "../support/visitor";
import { finishAs, leaveToLink, postForm, server, signInAs, verified } from "./shared";

const IPHONE =
  "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1";
const FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0";

test("devices are named, note their use once in ten minutes, and can be signed out", async () => {
  const email = "devices@example.com";
  const phone = await join(server, email, { "user-agent": IPHONE });
  const [laptop, other] = [visitor(server, { "user-agent": FIREFOX }), visitor(server)];
  for (const who of [other, laptop]) await who.signIn(email);
  const list = async () => (await (await phone.fetch("/api/account/devices")).json()).devices;
  const before = await list();
  expect(before).toMatchObject([
    { name: "Safari on iOS", current: true },
    { name: "Firefox on Windows", current: false },
    { name: "Unknown browser", current: false },
  ]);
  await laptop.user();
  expect(await list()).toEqual(before);
  await query(server.databaseUrl, "update sessions set used_at = used_at - interval '11 min'");
  await laptop.user();
  expect((await list())[1].usedAt > before[1].usedAt).toBe(true);

  const signedIn = () => Promise.all([phone, laptop, other].map(async (who) => Boolean(await who.user())));
  await phone.act("signDeviceOutAction", { id: before[1].id });
  expect(await signedIn()).toEqual([true, false, true]);
  expect((await phone.act("signOthersOutAction")).data).toEqual({ ended: 1 });
  expect(await signedIn()).toEqual([true, false, false]);
});

test("a suspended member is told so at every way in, and a stranger is not", async () => {
  const email = "paused@example.com";
  const member = await join(server, email);
  await finishAs(verified("paused"), member, await leaveToLink(member));
  const { id } = await member.user();
  const suspend = (suspended) =>
    server.api(`/api/admin/users/${id}`, { method: "PATCH", json: { suspended } });
  await suspend(true);

  expect((await member.fetch("/account")).headers.get("location")).toBe("/sign-in");
  expect(await (await member.fetch("/sign-in")).text()).toContain("has suspended this account");
  expect((await member.act("createTokenAction", { name: "Late" })).error.message).toContain("suspended");
  const fresh = visitor(server);
  expect((await fresh.signIn(email)).error.message).toContain("suspended");
  expect((await fresh.signIn(email, "wrong")).error.message).toBe("The email or the password is wrong.");
  await postForm(fresh, "callback/credentials", { email, password: PASSWORD });
  expect((await signInAs(verified("paused"), undefined, fresh)).landed).toBe("/sign-in?error=suspended");

  await suspend(false);
  expect([(await member.user()).email, await fresh.user()]).toEqual([email, undefined]);
});

test("while sign-up is open, a provider's verified email makes an account", async () => {
  const page = `${server.url}/sign-up?token=`;
  expect((await signInAs(verified("walk-in"), page)).landed).toContain("error=sign-up-closed");
  await setSettings(server, { openSignUp: true });
  onTestFinished(() => setSettings(server, { openSignUp: false }));
  expect((await signInAs({ ...verified("walk-in"), email_verified: false }, page)).landed).toContain(
    "error=unverified",
  );
  const { user } = await signInAs(verified("walk-in"), page);
  expect(user).toMatchObject({ email: "walk-in@example.com", role: "member" });
  expect((await signInAs(verified("walk-in"), page)).user).toEqual(user);
});

test("the owner's pages and routes show nothing of a member's conversations, not even a title", async () => {
  const { id, token } = await (
    await server.api("/api/admin/users", { json: { email: "quiet@example.com" } })
  ).json();
  const member = { ...server, api: (path, options = {}) => server.api(path, { ...options, token }) };
  const history = [{ title: "membersown title", messages: [{ role: "user", content: "membersown words" }] }];
  await importFile(member, "membersown.json", JSON.stringify(history));
  expect(await (await member.api("/api/chat")).text()).toContain("membersown title");
  const [conversation] = await query(server.databaseUrl, "select id from conversations where user_id = $1", [
    id,
  ]);
  await query(
    server.databaseUrl,
    "insert into daily_spend (user_id, day, micros, owner_micros, unpriced_tokens) values ($1, (now() at time zone 'utc')::date, 9, 9, 0)",
    [id],
  );

  for (const path of [
    "/account/admin",
    `/account/admin/${id}`,
    "/account/admin/revenue",
    "/api/admin/users",
    `/api/admin/users/${id}`,
    "/api/admin/revenue",
    "/api/audit",
  ]) {
    const text = await (await server.api(path)).text();
    expect(text, path).toContain("quiet@example.com");
    expect(text, path).not.toMatch(new RegExp(`membersown|${conversation.id}`));
  }
  expect((await server.api(`/api/chat/${conversation.id}`)).status).toBe(404);
});
