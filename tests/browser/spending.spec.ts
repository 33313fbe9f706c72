import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { addSlot, setSettings } from "@/tests/support/configure";
import { expectAccessible, test } from "./chat-page";

test("spend is charted and exported, and a limit set on the page stops the chat", async ({
  page,
  chat,
  model,
  world,
}) => {
  model.script = () => ({ text: "Dear.", usage: { prompt_tokens: 2_000_000, completion_tokens: 0 } });
  await page.goto("/");
  await chat.say("Hi");
  await expect(chat.answers).toContainText("$2.00");

  await page.goto("/account/spending");
  await expect(page.getByRole("region", { name: "By model" })).toContainText(/stand-in\$2\.\d\d/);
  await expect(
    page.getByRole("region", { name: "By day" }).locator(".recharts-bar-rectangle path"),
  ).not.toHaveCount(0);
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "CSV, by cause" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/^chat,.*,2(\.\d+)?,/m);

  const daily = page.getByLabel("Daily spending limit");
  await daily.fill("1.5");
  await daily.press("Enter");
  await expect(page.getByText(/of \$1\.50/)).toBeVisible();
  await page.goto("/");
  await chat.say("More");
  await expect(page.getByText(/daily spending limit of \$1\.50\. It resets on/)).toBeVisible();
  await expect(chat.box).toHaveValue("More");

  await page.goto("/account/spending");
  await daily.fill("");
  await daily.press("Enter");
  await expect.poll(async () => (await (await world.server.api("/api/budget")).json()).dailyUsd).toBe(null);
});

test("a fallback chosen on the page answers when the first model fails", async ({
  page,
  chat,
  model,
  world,
}) => {
  await addSlot(world.server, "spare", model);
  await page.goto("/account/models");
  await page.getByLabel("If a model fails", { exact: true }).selectOption("spare");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  model.script = ({ body }) =>
    body.model === "spare" ? "From the spare." : { status: 402, text: "No credit" };
  await page.goto("/");
  await chat.say("Hi");
  await expect(chat.answers).toContainText(/so spare \(slot spare\) was asked instead.*From the spare\./s);
  await world.server.api("/api/settings", { method: "PATCH", json: { fallbackSlots: [] } });
  await world.server.api("/api/agent/slots/spare", { method: "DELETE" });
});

test("a notice that repeats the last answer's is folded into its footer", async ({
  page,
  chat,
  model,
  world,
}) => {
  await addSlot(world.server, "small", model);
  await setSettings(world.server, { simpleSlot: "small" });
  await page.goto("/");
  for (const [at, words] of ["Hi", "Thanks"].entries()) {
    await chat.say(words);
    await expect(chat.answers.nth(at)).toContainText("small · $");
  }
  await expect(page.getByRole("note")).toHaveText([/looked simple/]);
  await chat.button("hmmm").click();
  await expect(chat.answers.last().getByRole("note")).toContainText("looked simple");
  await expectAccessible(page);
  await setSettings(world.server, { simpleSlot: null });
  await world.server.api("/api/agent/slots/small", { method: "DELETE" });
});
