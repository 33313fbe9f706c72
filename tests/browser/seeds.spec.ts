import { expect } from "@playwright/test";
import { query } from "@/tests/support/database";
import { seedFile } from "@/tests/support/seed-file";
import { expectAccessible, test } from "./chat-page";

// The server is shared with the other files.
async function resetSeeds({ world: { server } }) {
  await server.api("/api/memory/import", { json: seedFile() });
  await query(server.databaseUrl, "delete from memory_tensor_snapshots");
}
test.beforeEach(resetSeeds);
test.afterEach(resetSeeds);

const seedsOf = async ({ server }) => (await (await server.api("/api/memory/state")).json()).seeds;

test("a seed is written and tuned, reaches the model, is explained, and is deleted", async ({
  page,
  chat,
  model,
  world,
}) => {
  const words = "Call me <b>Sam</b>";
  await page.goto("/console/memory");
  await chat.button("Edit User preferences").click();
  await page.getByLabel("Summary").fill("x".repeat(501));
  await chat.button("Save").click();
  await expect(page.getByText("has 501 characters")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Label").fill("My ways");
  await page.getByLabel("Summary").fill(words);
  await chat.button("Save").click();
  await chat.button("Pin My ways").click();
  await page.getByLabel("Weight of My ways").fill("1.5");
  await page.getByRole("switch", { name: "Use Active goals" }).click();
  await expect
    .poll(() => seedsOf(world))
    .toMatchObject({ 0: { pinned: true, weight: 1.5 }, 9: { enabled: false } });

  await page.goto("/");
  await chat.say("Hi");
  await expect(chat.answers).toContainText("Hello.");
  expect(JSON.stringify(model.requests[0].body.messages)).toContain(words);
  await page.getByRole("link", { name: /Why/ }).click();
  await page.getByRole("button", { name: /1 memory seed/ }).click();
  await expect(page.getByRole("listitem").getByText(words, { exact: true })).toBeVisible();

  await page.goto("/console/memory");
  await expect(page.getByRole("region", { name: /attribution/ })).toContainText("My ways100%");
  await expect(page.getByRole("img", { name: /Integrity \(S4\)/ })).toBeVisible();
  await expectAccessible(page);
  await chat.button(`Delete: ${words}`).click();
  await chat.button("Delete").click();
  await expect(page.getByText(words)).toHaveCount(0);
});

test("the seeds are exported, cleared, imported from a UTF-16 file and rolled back", async ({
  page,
  chat,
}) => {
  const card = page.getByRole("group", { name: "Active goals" });
  const pick = (buffer) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "seeds.json", mimeType: "application/json", buffer });
  await page.goto("/console/memory");
  await chat.button("Edit Active goals").click();
  await chat.button("Import text").click();
  await page.getByLabel("Text to import").fill("Öffne das Café");
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await expect(card).toContainText("Öffne das Café");
  const link = page.getByRole("region", { name: "Take them with you" }).getByRole("link");
  const text = await (await page.request.get(await link.getAttribute("href"))).text();

  await chat.button("Edit Active goals").click();
  await chat.button("Clear").click();
  await chat.button("Clear for good").click();
  await expect(card).toContainText("empty");
  await pick(Buffer.from(text.replace('"weight": 1', '"weight": 9')));
  await expect(page.getByText("Nothing was changed. seeds.0.weight")).toBeVisible();
  await pick(Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(card).toContainText("Öffne das Café");

  await chat.button("View").click();
  await chat.button("Roll back").click();
  await expect(card).toContainText("empty");
});
