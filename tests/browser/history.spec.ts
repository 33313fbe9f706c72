import { expect } from "@playwright/test";
import { expectAccessible, test } from "./chat-page";

const fileOf = (name, value) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(JSON.stringify(value)),
});

test("a history is imported, continued and exported", async ({ page, chat }) => {
  const messages = [
    { role: "user", name: "Ann", content: "Which bees are calm?" },
    { role: "assistant", name: "Bo", content: "Carniolans." },
  ];
  await page.goto("/account");
  await page.getByRole("link", { name: "Import and export" }).click();
  await expect(chat.button("Choose files")).toBeVisible();
  await page.getByLabel("Files to import").setInputFiles([
    fileOf("settings.json", { theme: "dark" }),
    fileOf("conversations.json", [
      { title: "Bees", messages },
      { title: "Broken", messages: 7 },
    ]),
  ]);
  await expect(page.getByText(/settings.json: This file is in no format/)).toBeVisible();
  await expect(page.getByText("1 conversation imported (2 messages), 1 failed")).toBeVisible();
  await chat.button("What was left out (1)").click();
  await expect(page.getByText("are not a list")).toBeVisible();
  await expectAccessible(page);

  // The browser would leave this page's bearer token off a download.
  const href = await page.getByRole("link", { name: "Download: Conversations as JSON" }).getAttribute("href");
  const exported = await (await page.request.get(href)).json();
  const bees = exported.find(({ title }) => title === "Bees");
  expect(bees).toMatchObject({ messages });

  await page.goto(`/c/${bees.id}/why/${bees.messages[1].id}`);
  await expect(page.getByRole("main").getByText("Carniolans.")).toBeVisible();
  await page.goto(`/c/${bees.id}`);
  await expect(chat.answers).toContainText(/Bo.*Carniolans\..*Imported from/);
  await chat.say("Thanks");
  await expect(chat.answers).toHaveCount(2);
});

test("a conversation from the web is shown to be read, not continued", async ({ page, chat }) => {
  const messages = [
    { role: "user", content: "Which hens lay blue eggs?" },
    { role: "assistant", content: "Araucanas." },
  ];
  const multipart = { file: fileOf("hens.json", [{ title: "Hens", outside: true, messages }]) };
  await page.request.post("/api/import", { multipart });
  const found = async () => (await (await page.request.get("/api/search?q=araucanas")).json()).results;
  await expect.poll(found).toHaveLength(1);

  await page.goto(`/c/${(await found())[0].conversationId}`);
  await expect(chat.answers).toContainText("Araucanas.");
  for (const control of [chat.box, ...["Edit", "Regenerate", "Pin as a rule"].map(chat.button)])
    await expect(control).toHaveCount(0);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Ask about it in a new chat" }).click();
  await expect(chat.box).toBeVisible();
});
