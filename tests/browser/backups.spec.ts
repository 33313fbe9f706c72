import { existsSync } from "node:fs";
import { expect } from "@playwright/test";
import { expectAccessible, test } from "./chat-page";

test("the owner turns backups on, sees the first one made, and turns them off", async ({ page, world }) => {
  await page.goto("/account/backups");
  await page.getByLabel("How often").selectOption("Every week");
  await page.getByLabel("Passphrase").fill("a long passphrase");
  await page.getByLabel("Once more").fill("a long pasphrase");
  await page.getByRole("button", { name: "Turn on" }).click();
  await expect(page.getByText("The two passphrases differ.")).toBeVisible();
  await page.getByLabel("Once more").fill("a long passphrase");
  await page.getByRole("button", { name: "Turn on" }).click();

  await expect(page.getByText(/^Last backup/)).toBeVisible({ timeout: 45_000 });
  const { plan } = await (await world.server.api("/api/admin/backups")).json();
  expect([plan.everyHours, existsSync(plan.last.file)]).toEqual([168, true]);
  await expect(page.getByLabel("How often")).toHaveValue("168");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Turn off" }).click();
  await expect(page.getByRole("button", { name: "Turn on" })).toBeVisible();
});

test("a phone gets a code only for an address that it can open", async ({ page }) => {
  await page.goto("/account/phone");
  await expect(page.getByText("a phone cannot open it")).toBeVisible();
  await expect(page.getByRole("img", { name: /QR code/ })).toHaveCount(0);
  await expectAccessible(page);

  await page.setExtraHTTPHeaders({ "x-forwarded-host": "a0p.example.com", "x-forwarded-proto": "https" });
  await page.reload();
  await expect(page.getByRole("img", { name: "QR code for https://a0p.example.com" })).toBeVisible();
  await expect(page.getByText("Tailscale")).toHaveCount(0);
});
