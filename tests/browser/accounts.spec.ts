import { test as base, expect } from "@playwright/test";
import { startIdentityProvider } from "@/tests/stand-ins/identity-provider";
import { startServer } from "@/tests/support/server";
import { invite, PASSWORD } from "@/tests/support/visitor";
import { expectAccessible } from "./chat-page";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  started: async ({}, use) => {
    const running = [];
    await use((service) => running.push(service) && service);
    await Promise.all(running.map((service) => service.stop()));
  },
});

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

test("from the set-up link to a token, an invited member and signing out", async ({
  page,
  browser,
  started,
}) => {
  const server = started(await startServer({ owner: false }));
  await page.goto(server.url);
  await expect(page.getByRole("heading", { name: "Open the set-up link" })).toBeVisible();
  await page.goto(server.setupUrl);
  await expectAccessible(page);
  await submit(page, "Create account", "owner@example.com");
  await expect(page).toHaveURL(`${server.url}/`);

  await page.getByRole("link", { name: "Account", exact: true }).click();
  const token = await makeSecret(page, "New token", "token", "<b>Laptop</b>");
  const url = await makeSecret(page, "Invite", "link", "Sam");
  await expect(button(page, "Revoke Sam")).toBeVisible();
  await expectAccessible(page);
  expect(await page.content()).not.toContain(token);

  expect((await server.api("/api/auth/user", { token })).status).toBe(200);
  await button(page, "Revoke <b>Laptop</b>").click();
  await button(page.getByRole("dialog"), "Revoke").click();
  await expect(page.getByText("No tokens")).toBeVisible();
  expect((await server.api("/api/auth/user", { token })).status).toBe(401);

  const guest = await browser.newPage();
  await guest.goto(url);
  await submit(guest, "Create account", "sam@example.com");
  await guest.getByRole("link", { name: "Account", exact: true }).click();
  await expect(guest.getByText("sam@example.com")).toBeVisible();
  await expect(guest.getByRole("heading", { name: "People" })).toBeHidden();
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
  started,
}) => {
  const provider = started(await startIdentityProvider());
  const server = started(await startServer({ env: provider.env }));
  provider.claims = { sub: "kim", email: "kim@work.example", email_verified: true };
  // To the browser this is no secure context, just as a LAN address is none.
  const onLan = (url) => url.replace("127.0.0.1", "a0p.test");
  const browser = await playwright.chromium.launch({
    ...launchOptions,
    args: ["--host-resolver-rules=MAP a0p.test 127.0.0.1", "--no-proxy-server"],
  });
  started({ stop: () => browser.close() });
  const page = await browser.newPage();

  await page.goto(onLan(`${server.url}/sign-in`));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await button(page, "Continue with Acme").click();
  await expect(page.getByText("That account is not linked to anybody here.")).toBeVisible();

  await page.goto(onLan((await invite(server)).url));
  await submit(page, "Create account", "kim@example.com");
  await page.getByRole("link", { name: "Account", exact: true }).click();
  await button(page, "Link Acme").click();
  await expect(page.getByText("kim@work.example")).toBeVisible();

  await button(page, "Sign out").click();
  await button(page, "Continue with Acme").click();
  await expect(page).toHaveURL(onLan(`${server.url}/`));
  await page.getByRole("link", { name: "Account", exact: true }).click();
  await expect(page.getByText("kim@example.com")).toBeVisible();
});

test("a page whose session has ended says so in a person's words", async ({ page, started }) => {
  const server = started(await startServer());
  await page.goto((await invite(server)).url);
  await submit(page, "Create account", "kim@example.com");
  await page.getByRole("link", { name: "Account", exact: true }).click();
  await button(page, "New token").click();
  await page.context().clearCookies();
  await page.getByRole("dialog").getByLabel("Name").fill("Late");
  await button(page, "Create token").click();
  await expect(page.getByText("You are signed out. Reload this page")).toBeVisible();
});
