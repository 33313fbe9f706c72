import { expect, test } from "@playwright/test";
import { startIdentityProvider } from "@/tests/stand-ins/identity-provider";
import { codeFor } from "@/tests/support/authenticator";
import { startServer } from "@/tests/support/server";
import { invite, PASSWORD } from "@/tests/support/visitor";
import { expectAccessible } from "./chat-page";

// One server, whose owner the first test makes.
test.describe.configure({ mode: "serial" });
let provider, server, ownerToken;
test.beforeAll(async () => {
  provider = await startIdentityProvider();
  server = await startServer({ owner: false, env: provider.env });
});
test.afterAll(() => Promise.all([server?.stop(), provider?.stop()]));

const asOwner = (path, options = {}) => server.api(path, { token: ownerToken, ...options });
const invitation = async () => (await invite({ api: asOwner })).url;

const button = (within, name) => within.getByRole("button", { name, exact: true });

async function submit(page, name, email, password = PASSWORD) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await button(page, name).click();
}

async function makeSecret(page, opener, noun, name) {
  await button(page, opener).click();
  const sheet = page.getByRole("dialog");
  await sheet.getByLabel("Name").fill(name);
  await button(sheet, `Create ${noun}`).click();
  const secret = await sheet.getByRole("status").innerText();
  await expectAccessible(page);
  await button(sheet, "Close").click();
  return secret;
}

test("from the set-up link to a token, an invited member and signing out", async ({ page, browser }) => {
  await page.goto(server.url);
  await expect(page.getByRole("heading", { name: "Open the set-up link" })).toBeVisible();
  await page.goto(server.setupUrl);
  await expectAccessible(page);
  await submit(page, "Create account", "owner@example.com");
  await expect(page).toHaveURL(`${server.url}/`);

  await page.getByRole("link", { name: "Account", exact: true }).click();
  const token = await makeSecret(page, "New token", "token", "<b>Laptop</b>");
  await expectAccessible(page);
  expect(await page.content()).not.toContain(token);

  expect((await server.api("/api/auth/user", { token })).status).toBe(200);
  await button(page, "Revoke <b>Laptop</b>").click();
  await button(page.getByRole("dialog"), "Revoke").click();
  await expect(page.getByText("No tokens")).toBeVisible();
  expect((await server.api("/api/auth/user", { token })).status).toBe(401);

  ownerToken = await makeSecret(page, "New token", "token", "Tests");
  await page.getByRole("link", { name: /^Admin/ }).click();
  const url = await makeSecret(page, "Invite", "link", "Sam");
  await expect(button(page, "Revoke Sam")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Account", exact: true }).first().click();

  const guest = await browser.newPage();
  await guest.goto(url);
  await submit(guest, "Create account", "sam@example.com");
  await guest.getByRole("link", { name: "Account", exact: true }).click();
  await expect(guest.getByText("sam@example.com")).toBeVisible();
  await expect(guest.getByRole("link", { name: /^Admin/ })).toBeHidden();
  await guest.goto(url);
  await expect(guest.getByRole("heading", { name: "This invitation is not open" })).toBeVisible();
  await guest.close();

  await button(page, "Change password").click();
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("another password");
  await button(page, "Save password").click();
  await expect(page.getByText("Your password is saved.")).toBeVisible();

  await button(page, "Sign out").click();
  await expect(page).toHaveURL(`${server.url}/sign-in`);
  await submit(page, "Sign in", "owner@example.com");
  await expect(page.getByText("The email or the password is wrong.")).toBeVisible();
  await expect(page.getByLabel("Email")).toHaveValue("owner@example.com");
  await submit(page, "Sign in", "owner@example.com", "another password");
  await expect(page).toHaveURL(`${server.url}/`);
});

test("on plain HTTP away from localhost, a member joins, links a provider and signs in with it", async ({
  playwright,
  launchOptions,
}) => {
  provider.claims = { sub: "kim", email: "kim@work.example", email_verified: true };
  // To the browser this is no secure context, just as a LAN address is none.
  const onLan = (url) => url.replace("127.0.0.1", "a0p.test");
  const browser = await playwright.chromium.launch({
    ...launchOptions,
    args: ["--host-resolver-rules=MAP a0p.test 127.0.0.1", "--no-proxy-server"],
  });
  const page = await browser.newPage();

  await page.goto(onLan(`${server.url}/sign-in`));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await button(page, "Continue with Acme").click();
  await expect(page.getByText("That account is not linked to anybody here.")).toBeVisible();

  await page.goto(onLan(await invitation()));
  await submit(page, "Create account", "kim@example.com");
  await page.getByRole("link", { name: "Account", exact: true }).click();
  await button(page, "Link Acme").click();
  await expect(page.getByText("kim@work.example")).toBeVisible();

  await button(page, "Sign out").click();
  await button(page, "Continue with Acme").click();
  await expect(page).toHaveURL(onLan(`${server.url}/`));
  await page.getByRole("link", { name: "Account", exact: true }).click();
  await expect(page.getByText("kim@example.com")).toBeVisible();
  await browser.close();
});

test("a page whose session has ended says so in a person's words", async ({ page }) => {
  await page.goto(await invitation());
  await submit(page, "Create account", "lee@example.com");
  await page.getByRole("link", { name: "Account", exact: true }).click();
  await button(page, "New token").click();
  await page.context().clearCookies();
  await page.getByRole("dialog").getByLabel("Name").fill("Late");
  await button(page, "Create token").click();
  await expect(page.getByText("You are signed out. Reload this page")).toBeVisible();
});

test("a stranger signs up, adds a second factor, is suspended and reinstated, exports and leaves", async ({
  page,
  browser,
}) => {
  const owner = await browser.newPage({ extraHTTPHeaders: { authorization: `Bearer ${ownerToken}` } });
  await owner.goto(`${server.url}/account/admin`);
  await owner.getByRole("switch", { name: "Open sign-up" }).click();
  await expect(owner.getByText("One day's strangers can spend $50.00 a month")).toBeVisible();

  await page.goto(`${server.url}/sign-in`);
  await page.getByRole("link", { name: "Create an account" }).click();
  await expect(page).toHaveURL(/sign-up/);
  await submit(page, "Create account", "pat@example.com");
  await page.getByRole("link", { name: "Account", exact: true }).click();
  await button(page, "Set up an authenticator app").click();
  await page.getByLabel("Current password").fill(PASSWORD);
  await button(page, "Continue").click();
  const uri = await page.getByRole("link", { name: "Open in an app" }).getAttribute("href");
  await expectAccessible(page);
  await page.getByLabel("Code", { exact: true }).fill(codeFor(uri));
  await button(page, "Turn on").click();
  const codes = (await page.getByRole("dialog").getByRole("status").innerText()).split("\n");
  await button(page, "Close").click();
  await expect(page.getByText("10 left")).toBeVisible();

  await button(page, "Sign out").click();
  await submit(page, "Sign in", "pat@example.com");
  await page.getByLabel("Code").fill(codeFor(uri, 1));
  await button(page, "Sign in").click();
  await expect(page).toHaveURL(`${server.url}/`);

  await owner.getByRole("searchbox").fill("PAT@");
  await button(owner, "Search people").click();
  await expect(owner.getByRole("link", { name: /^sam@/ })).toBeHidden();
  await owner.getByRole("link", { name: /^pat@/ }).click();
  await owner.getByLabel("Monthly budget", { exact: true }).fill("40");
  await owner.keyboard.press("Enter");
  await expect
    .poll(async () => (await (await page.request.get(`${server.url}/api/budget`)).json()).monthlyUsd)
    .toBe(40);
  await button(owner, "Suspend pat@example.com").click();
  await button(owner.getByRole("dialog"), "Suspend").click();
  await expect(button(owner, "Reinstate")).toBeVisible();
  await page.goto(`${server.url}/account`);
  await expect(page.getByText("The owner has suspended this account.")).toBeVisible();
  await button(owner, "Reinstate").click();
  await expect(button(owner, "Suspend pat@example.com")).toBeVisible();
  await owner.close();

  await page.goto(`${server.url}/account`);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download everything" }).click();
  expect(await (await download).failure()).toBeNull();
  await button(page, "Delete your account").click();
  await page.getByLabel("Your email").fill("pat@example.com");
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("Code", { exact: true }).fill(codes[0]);
  await button(page, "Delete for good").click();
  await expect(page.getByText("Your account is deleted.")).toBeVisible();
});
