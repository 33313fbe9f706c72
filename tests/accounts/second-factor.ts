import { beforeAll, describe, expect, test } from "vitest";
import { codeFor } from "../support/authenticator";
import { query } from "../support/database";
import { a0p } from "../support/run-a0p";
import { invite, join, linkIn, PASSWORD, visitor } from "../support/visitor";
import { finishAs, leaveToLink, postForm, server, signInAs, verified } from "./shared";

describe("a second factor", () => {
  const email = "careful@example.com";
  let phone, laptop, codes;

  beforeAll(async () => {
    [phone, laptop] = [await join(server, email), visitor(server)];
    await finishAs(verified("careful"), phone, await leaveToLink(phone));
    const { uri } = (await phone.act("beginSecondFactorAction", { password: PASSWORD })).data;
    expect((await laptop.signIn(email)).redirect, "it does not count yet").toBe("/");
    codes = (await phone.act("confirmSecondFactorAction", { code: codeFor(uri) })).data.recoveryCodes;
  });

  test("signs the other browsers out", async () => {
    expect([Boolean(await phone.user()), Boolean(await laptop.user())]).toEqual([true, false]);
  });

  async function resetLink(...flags) {
    const settings = { A0P_DATA_DIR: server.dataDir, DATABASE_URL: server.databaseUrl };
    const { stdout } = await a0p(["password", "Careful@example.com", ...flags], settings);
    expect(stdout).toMatch(new RegExp(`^${server.url}/reset\\?token=[\\w-]{43}\\n$`));
    return { token: linkIn(stdout).token, password: PASSWORD };
  }

  test.each([
    ["the form", (who) => who.signIn(email)],
    ["next-auth's route", (who) => postForm(who, "callback/credentials", { email, password: PASSWORD })],
    ["a provider", (who) => signInAs(verified("careful"), undefined, who)],
    ["a reset link", async (who) => who.act("setPasswordByLink", await resetLink())],
  ])("stands between %s and the account", async (_, firstStep) => {
    const who = visitor(server);
    await firstStep(who);
    const copy = visitor(server, { cookie: who.cookie() });
    expect(await who.user()).toBeUndefined();
    expect(await (await copy.fetch("/api/auth/session")).json()).toBeNull();
    expect((await who.act("createTokenAction", { name: "Early" })).error.code).toBe("unauthenticated");
    expect(await (await who.fetch("/sign-in")).text()).toContain("Enter your code");

    expect((await who.act("signInWithCode", { code: "000 00" })).error.code).toBe("forbidden");
    expect((await who.act("signInWithCode", { code: codes.pop() })).redirect).toBe("/");
    expect((await who.user()).email).toBe(email);
  });

  test("takes no code without a first step", async () => {
    expect((await visitor(server).act("signInWithCode", { code: codes[0] })).error.code).toBe(
      "unauthenticated",
    );
  });

  test("is removed from the command line when it is lost", async () => {
    const who = visitor(server);
    expect((await who.act("setPasswordByLink", await resetLink("--remove-second-factor"))).redirect).toBe(
      "/",
    );
    expect((await who.user()).email).toBe(email);
  });
});

test("an account without a password proves itself by a fresh sign-in", async () => {
  const { who, user } = await signInAs(verified("unkeyed"), (await invite(server)).url);
  await query(
    server.databaseUrl,
    "update sessions set created_at = now() - interval '11 min' where user_id = $1",
    [user.id],
  );
  for (const [action, input] of [
    ["deleteAccountAction", { email: user.email }],
    ["beginSecondFactorAction", { password: "" }],
    ["changePasswordAction", { current: "", password: PASSWORD }],
  ])
    expect((await who.act(action, input)).error.message).toContain("Sign out and in again");

  await signInAs(verified("unkeyed"), undefined, who);
  expect((await who.act("deleteAccountAction", { email: user.email })).redirect).toBe("/sign-in?deleted");
  expect((await signInAs(verified("unkeyed"))).landed).toContain("not-linked");
});
