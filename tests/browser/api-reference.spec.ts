import { exec } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { expectAccessible, test } from "./chat-page";

test("the API reference is filtered, shows fields, and its curl command works", async ({
  page,
  chat,
  world,
}) => {
  await page.goto("/account");
  await page.getByRole("link", { name: "API reference" }).click();
  await expect(page.getByRole("button", { name: "GET /api/admin/revenue" })).toContainText("Owner only");
  const filter = page.getByLabel("Filter the routes");
  await filter.fill("no such route");
  await expect(page.getByText("No route matches")).toBeVisible();
  await filter.fill("post completions");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveCount(1);

  await page.getByRole("button", { name: "POST /v1/chat/completions" }).click();
  const role = page
    .getByRole("table", { name: "Body" })
    .getByRole("row")
    .filter({ hasText: "messages[].role" });
  await expect(role).toContainText(/required.*"developer"/);
  await expectAccessible(page);

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await chat.button("Copy code").click();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const { stdout } = await promisify(exec)(command, {
    env: { PATH: process.env.PATH, A0P_TOKEN: world.server.ownerToken },
  });
  expect(JSON.parse(stdout).choices[0].message.content).toBe("Hello.");
});
