import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { readMailSettings } from "@/lib/mailer/mailer";
import { callerFor } from "@/lib/runtime/caller";
import { startMailServer } from "@/tests/stand-ins/mail-server";
import { startApp } from "@/tests/support/app";
import { codeFor } from "@/tests/support/authenticator";
import { setSettings } from "@/tests/support/configure";
import { everyRow, query } from "@/tests/support/database";
import { invite, linkIn, PASSWORD } from "@/tests/support/visitor";
import { withCode } from "./check-code";
import { requestLink, sendLinkMail } from "./link-mail";
import { hashOfRecoveryCode, isRecoveryCode, newRecoveryCodes } from "./one-time-codes";
import { checkCredentials, resetPassword } from "./passwords";
import {
  beginSecondFactor,
  confirmSecondFactor,
  describeSecondFactor,
  removeSecondFactor,
  renewRecoveryCodes,
} from "./second-factor";
import { signUp } from "./sign-up";

const ORIGIN = "https://a0p.example.test";
let app, smtp, runtime;
beforeAll(async () => {
  smtp = await startMailServer();
  app = await startApp({ ...smtp.env, AUTH_URL: ORIGIN });
  runtime = app.runtime;
});
afterAll(() => Promise.all([app?.stop(), smtp?.stop()]));

let addresses = 0;
const newAddress = () =>
  new Headers({ "x-a0p-client-address": `192.0.2.${++addresses}`, host: "elsewhere.test" });
const codeOf = (promise) =>
  promise.then(
    () => "ok",
    (error) => error.code ?? error,
  );
const newEmail = () => `${randomUUID()}@example.com`;
const member = async () =>
  signUp(runtime, newAddress(), linkIn((await invite(app)).url), { email: newEmail(), password: PASSWORD });

async function mailsSent(now = Date.now()) {
  await sendLinkMail(runtime, now);
  return smtp.mails.splice(0);
}

async function mailFor(purpose, email) {
  await requestLink(runtime, newAddress(), purpose, email);
  return (await mailsSent())[0];
}

describe("a reset by mail", () => {
  test("leads to AUTH_URL, works once, and ends the other links", async () => {
    const { email } = await member();
    const [first, second] = [await mailFor("reset", email), await mailFor("reset", email)];
    expect(first).toMatchObject({
      to: email,
      from: "a0p@example.test",
      link: expect.stringContaining(`${ORIGIN}/reset?token=`),
    });
    expect((await everyRow(app.databaseUrl)).join()).not.toContain(linkIn(first.link).token);

    const reset = ({ link }) => codeOf(resetPassword(runtime, linkIn(link).token, "a newer password"));
    expect((await Promise.all([reset(first), reset(first)])).sort()).toEqual(["not_found", "ok"]);
    expect(await reset(second)).toBe("not_found");
    expect(
      await codeOf(checkCredentials(runtime, newAddress(), { email, password: "a newer password" })),
    ).toBe("ok");

    const late = await mailFor("reset", email);
    const [{ minutes }] = await query(
      app.databaseUrl,
      "select round(extract(epoch from expires_at - now()) / 60)::int as minutes from email_links",
    );
    expect(minutes).toBe(30);
    await query(app.databaseUrl, "update email_links set expires_at = now()");
    expect(await reset(late)).toBe("not_found");
    expect(await mailFor("reset", email), "the fourth in an hour").toBeUndefined();
  });

  test("treats an unknown email as a known one until the mail is written, and is limited by address", async () => {
    const headers = newAddress();
    const ask = () => codeOf(requestLink(runtime, headers, "reset", newEmail()));
    expect((await Promise.all(Array.from({ length: 11 }, ask))).sort()).toEqual([
      ...Array(10).fill("ok"),
      "rate_limited",
    ]);
    expect(await query(app.databaseUrl, "select 1 from mail_requests")).toHaveLength(10);
    expect([...(await mailsSent()), ...(await mailsSent())]).toEqual([]);
    expect(await query(app.databaseUrl, "select 1 from mail_requests")).toEqual([]);
  });

  test("gives no link for an account that has no password", async () => {
    expect(await mailFor("reset", "owner@localhost")).toMatchObject({
      subject: "Your a0p account has no password",
      link: undefined,
    });
  });

  test("is tried again after a failure, by one of two instances", async () => {
    const log = vi.spyOn(runtime, "log").mockImplementation(() => {});
    smtp.isDown = true;
    expect(await mailFor("reset", "owner@localhost")).toBeUndefined();
    smtp.isDown = false;
    expect(log).toHaveBeenCalledWith("Sending a reset mail failed (try 1 of 4)", expect.anything());
    log.mockRestore();
    expect(await mailsSent()).toEqual([]);
    const later = Date.now() + 121_000;
    expect((await Promise.all([mailsSent(later), mailsSent(later)])).flat()).toHaveLength(1);
  });

  test("needs a whole configuration, and TLS away from this machine", () => {
    const env = { SMTP_URL: "smtp://mail.example.test:587", SMTP_FROM: "a@example.test", AUTH_URL: ORIGIN };
    expect(readMailSettings(env).url).toContain("requireTLS=true");
    for (const name of ["SMTP_FROM", "AUTH_URL"])
      expect(() => readMailSettings({ ...env, [name]: undefined })).toThrow(`${name} must be too`);
    expect(() => readMailSettings({ ...env, SMTP_URL: "mail.example.test:587" })).toThrow("must look like");
  });
});

describe("open sign-up", () => {
  const NO_LINK = { kind: "sign-up", token: "" };
  const withoutMail = () => ({ ...runtime, config: { ...runtime.config, env: {} } });
  const byProvider = (headers, email = newEmail()) =>
    codeOf(
      signUp(runtime, headers, NO_LINK, {
        email,
        identity: { issuer: ORIGIN, subject: randomUUID(), email },
      }),
    );

  test("is closed at first", async () => {
    expect(await codeOf(requestLink(runtime, newAddress(), "sign-up", newEmail()))).toBe("forbidden");
    expect(
      await codeOf(signUp(withoutMail(), newAddress(), NO_LINK, { email: newEmail(), password: PASSWORD })),
    ).toBe("forbidden");
  });

  test("needs the link that was mailed to that email, and gives a small budget", async () => {
    await setSettings(app, { openSignUp: true });
    const email = newEmail();
    const link = linkIn((await mailFor("sign-up", email)).link);
    const apply = (by, as) => signUp(runtime, newAddress(), by, { email: as, password: PASSWORD });
    expect(await codeOf(apply(NO_LINK, email))).toBe("not_found");
    expect(await codeOf(apply(link, newEmail()))).toBe("not_found");
    expect(await codeOf(resetPassword(runtime, link.token, PASSWORD))).toBe("not_found");
    const { id } = await apply(link, email);
    expect((await (await app.api(`/api/admin/users/${id}`)).json()).inForce).toMatchObject({
      monthlyUsd: 1,
      unpricedTokens: 200_000,
    });
    expect(await codeOf(apply(link, email))).toBe("not_found");
    expect(await mailFor("sign-up", email)).toMatchObject({
      subject: "You have an a0p account already",
      link: undefined,
    });
  });

  test("is limited by address and for the server, where a failure takes no place", async () => {
    await query(app.databaseUrl, "delete from sign_in_attempts");
    await setSettings(app, { openSignUp: true, signUpsPerDay: 6 });
    const headers = newAddress();
    const burst = await Promise.all(Array.from({ length: 7 }, () => byProvider(headers)));
    expect(burst.filter((code) => code === "ok")).toHaveLength(5);
    expect(await byProvider(newAddress(), "owner@localhost")).toBe("conflict");
    expect([await byProvider(newAddress()), await byProvider(newAddress())]).toEqual(["ok", "rate_limited"]);
  });
});

describe("a second factor's codes", () => {
  let caller, uri, recovery;
  const give = (code) => codeOf(withCode(caller, code, () => {}));
  const at = (ahead) => codeFor(uri, ahead, app.time.now);

  beforeAll(async () => {
    app.time.now = 1_800_000_000_000;
    caller = callerFor(runtime, await member());
    expect(await codeOf(beginSecondFactor(caller, newAddress(), "wrong"))).toBe("forbidden");
    uri = (await beginSecondFactor(caller, newAddress(), PASSWORD)).uri;
    expect(await codeOf(confirmSecondFactor(caller, newAddress(), at(5)))).toBe("forbidden");
    expect((await describeSecondFactor(caller)).isOn).toBe(false);
    recovery = (await confirmSecondFactor(caller, newAddress(), at(-1))).recoveryCodes;
  });

  test("are not stored in the clear", async () => {
    const stored = (await everyRow(app.databaseUrl)).join();
    for (const secret of [
      new URL(uri).searchParams.get("secret"),
      recovery[0],
      recovery[0].replaceAll("-", ""),
    ])
      expect(stored).not.toContain(secret);
  });

  test("work once each, even when sent together", async () => {
    expect(await give(at(-1))).toBe("forbidden");
    for (const code of [at(0), recovery.pop()])
      expect((await Promise.all([give(code), give(code)])).sort()).toEqual(["forbidden", "ok"]);
  });

  test("can be guessed five times in 15 minutes and twenty in a day, while a recovery code still works", async () => {
    await query(app.databaseUrl, "delete from sign_in_attempts");
    for (let quarter = 0; quarter < 4; quarter += 1) {
      const guesses = await Promise.all([2, 3, 4, 5, 6, -2, -3].map((ahead) => give(at(ahead))));
      expect(guesses.filter((code) => code === "forbidden")).toHaveLength(5);
      await query(app.databaseUrl, "update sign_in_attempts set expires_at = expires_at - interval '15 min'");
    }
    expect([await give(at(1)), await give(recovery.pop())]).toEqual(["rate_limited", "ok"]);
  });

  test("are renewed and removed only with the password and a code", async () => {
    const proof = (code) => ({ password: PASSWORD, code });
    expect(await codeOf(removeSecondFactor(caller, newAddress(), proof("")))).toBe("forbidden");
    const { recoveryCodes } = await renewRecoveryCodes(caller, newAddress(), proof(recovery.pop()));
    expect(await give(recovery.pop())).toBe("forbidden");
    await removeSecondFactor(caller, newAddress(), proof(recoveryCodes[0]));
    expect(await describeSecondFactor(caller)).toEqual({ isOn: false, recoveryCodes: 0 });
  });

  test("a recovery code reads the same however it is typed", () => {
    const typing = [
      fc.constantFrom(...newRecoveryCodes()),
      fc.constantFrom("", " ", "–", "\u00a0"),
      fc.boolean(),
    ];
    fc.assert(
      fc.property(...typing, (code, gap, isLoud) => {
        const typed = ` ${code.replaceAll("-", gap).replaceAll("0", "o").replaceAll("1", "l")}\n`;
        const given = isLoud ? typed.toUpperCase() : typed;
        return isRecoveryCode(given) && hashOfRecoveryCode(given) === hashOfRecoveryCode(code);
      }),
      { seed: 10 },
    );
  });
});
