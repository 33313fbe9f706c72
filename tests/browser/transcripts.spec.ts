import { expect } from "@playwright/test";
import { call, rounds } from "../stand-ins/model";
import { TROUBLED, toTurns } from "../support/edcm-scripts";
import { expectAccessible, test } from "./chat-page";

const conversations = Object.values(TROUBLED)
  .flatMap(Object.entries)
  .map(([title, texts], day) => ({
    title,
    createdAt: new Date(Date.UTC(2025, 0, 1 + ((day * 7) % 33))).toISOString(),
    messages: toTurns(texts).map(({ actor, text }) => ({ role: actor, content: text })),
  }));

test("a source is made, filled and scanned, and its passages lead to their messages", async ({
  page,
  chat,
}) => {
  await page.goto("/console/transcripts");
  await chat.button("New source").click();
  await page.getByLabel("Name", { exact: true }).fill(" ");
  await chat.button("Create").click();
  await expect(page.getByText("Name: must not be empty", { exact: true })).toBeVisible();
  await page.getByLabel("Name", { exact: true }).fill("客服 chats");
  await chat.button("Create").click();
  await expect(page.getByRole("heading", { name: "客服 chats" })).toBeVisible();
  const buffer = Buffer.from(JSON.stringify(conversations));
  await page
    .getByLabel("Files to import")
    .setInputFiles({ name: "support.json", mimeType: "application/json", buffer });
  await chat.button("Scan").click();

  await expect(page.getByRole("img", { name: "Heat (INT) over time" })).toBeVisible();
  await expect(page.getByText("These are lexical signals")).toBeVisible();
  await expectAccessible(page);
  await chat.button("Take out support.json").click();
  await expect(page.getByText("Add a file, and then scan it.")).toBeVisible();
  await expect(page.getByText("Its files have changed since.")).toBeVisible();
  await expect(chat.button("Scan again")).toBeHidden();
  await chat.button("Add earlier imports").click();
  await chat.button("Add support.json").click();
  await page.keyboard.press("Escape");

  const passage = page.getByRole("region", { name: "Flagged passages" }).getByRole("listitem").first();
  const words = await passage.locator("q").last().innerText();
  await passage.getByRole("link").click();
  await expect(page).toHaveURL(/\/c\/.+\?m=/);
  await expect(page.getByText(words.slice(0, 12)).first()).toBeVisible();
});

test("a source that the agent named after reading a page is marked", async ({ page, chat, model, world }) => {
  const url = `http://${world.site.host}/`;
  model.script = rounds(
    call("fetch_url", { url }),
    call("create_transcript_source", { displayName: "Site news" }),
    "Made.",
  );
  await page.goto("/");
  await chat.say(`Name a source after ${url}`);
  await expect(chat.answers).toContainText("Made.");
  await page.goto("/console/transcripts");
  await expect(page.getByRole("link", { name: "Site news" })).toContainText("From outside");
  await expect(page.getByRole("link", { name: "All imports" })).not.toContainText("From outside");
});
