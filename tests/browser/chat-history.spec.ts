import { expect } from "@playwright/test";
import { openChat } from "@/tests/support/chat";
import { expectAccessible, gate, test } from "./chat-page";

const paragraphs = (name, count) => Array.from({ length: count }, (_, at) => `${name} ${at}.\n\n`).join("");
const topOf = async (locator) => Math.round((await locator.boundingBox()).y);

test("the view follows the stream only while the reader is at the end", async ({ page, chat, model }) => {
  const reading = gate();
  model.script = () => ({
    text: paragraphs("Early", 60),
    hold: reading.opened,
    rest: paragraphs("Late", 40),
    paceMs: 5,
  });
  await page.goto("/");
  await chat.say("Write at length");
  await expect(page.getByText("Early 59.", { exact: true })).toBeInViewport();

  const place = page.getByText("Early 10.");
  await place.evaluate((line) => line.scrollIntoView({ block: "center" }));
  await expect(chat.button("Jump to the end")).toBeVisible();
  const before = await topOf(place);
  reading.open();
  await expect(chat.button("Copy answer")).toBeAttached();
  await expect.poll(async () => Math.abs((await topOf(place)) - before)).toBeLessThan(4);

  await chat.button("Jump to the end").click();
  await expect(page.getByText("Late 39.")).toBeInViewport();
});

test("a long conversation is paged, and only what is near the view is rendered", async ({
  page,
  chat,
  model,
  world,
}) => {
  model.script = () => paragraphs("Line", 8);
  const long = openChat(world.server, { id: "a.long:one" });
  for (let turn = 1; turn <= 25; turn++) await long.say(`Question ${turn}`);

  await page.goto(`/c/${long.id}`);
  await expect(page.getByText("Question 25", { exact: true })).toBeInViewport();
  await expect(page.locator("[data-message]")).toHaveCount(30);
  const oldestShown = chat.questions.getByText("Question 11", { exact: true });
  await expect(async () => {
    await chat.button("Show earlier messages").scrollIntoViewIfNeeded();
    await expect(oldestShown).toBeInViewport({ timeout: 500 });
  }).toPass();
  await chat.button("Show earlier messages").click();
  await expect(page.locator("[data-message]")).toHaveCount(50);
  await expect(oldestShown).toBeInViewport();
  await expect(chat.button("Show earlier messages")).toBeHidden();
  await expect.poll(() => page.getByRole("article").count()).toBeLessThan(32);
});

test("a new chat survives Back, and can be renamed and deleted", async ({ page, chat }) => {
  await page.goto("/");
  await chat.say("Hi");
  await expect(page.getByRole("heading", { name: "A short title" })).toBeVisible();
  const address = page.url();
  await page.getByRole("link", { name: "New chat" }).click();
  await expect(chat.answers).toHaveCount(0);
  await page.goBack();
  await expect(chat.answers).toContainText("Hello.");

  const title = "<b>Plans</b> & 計画";
  await chat.button("More").click();
  await chat.button("Rename").click();
  await page.getByLabel("Title", { exact: true }).fill(title);
  await chat.button("Save").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await expect(page).toHaveTitle(`${title} · a0p`);

  await page.getByRole("button", { name: "Conversations" }).click();
  await expectAccessible(page);
  await chat.button(`Options for ${title}`).click();
  await chat.button("Delete").click();
  await chat.button("Delete").click();
  await expect(page).toHaveURL("/");
  await page.goto(address);
  await expect(page.getByText("No such conversation")).toBeVisible();
});

test("the list is paged, and shows what is running", async ({ page, chat, model, world }) => {
  const oldest = openChat(world.server);
  await oldest.say("Hi");
  for (let count = 0; count < 40; count++) await openChat(world.server).say("Hi");
  model.script = () => ({ breaks: "hang" });
  const running = openChat(world.server);
  await running.start("Still going");

  await page.goto("/");
  await page.getByRole("button", { name: "Conversations" }).click();
  const list = page.getByRole("dialog");
  await expect(list.getByRole("listitem").first()).toHaveText("Still goingRunning");
  await running.stop();
  await expect(list.getByText("Running")).toBeHidden();
  await expect(list.getByRole("listitem")).toHaveCount(40);
  await chat.button("Show older").click();
  await list.locator(`a[href="/c/${oldest.id}"]`).click();
  await expect(chat.answers).toContainText("Hello.");
});

test("a draft goes with its conversation, whether that is deleted here or elsewhere", async ({
  page,
  chat,
  world,
}) => {
  const drafts = () => page.evaluate(() => Object.values(localStorage).join());
  const [kept, here, elsewhere] = [1, 2, 3].map(() => openChat(world.server));
  async function draftIn(conversation, text) {
    await conversation.say("Hi");
    await page.goto(`/c/${conversation.id}`, { waitUntil: "networkidle" });
    await chat.box.fill(text);
    await expect.poll(drafts).toContain(text);
  }
  await draftIn(kept, "Still wanted");

  await draftIn(here, "Private words");
  await chat.button("More").click();
  await chat.button("Delete").click();
  await chat.button("Delete").click();
  await expect(page).toHaveURL("/");
  expect(await drafts()).not.toContain("Private words");

  await draftIn(elsewhere, "Other words");
  await world.server.api(`/api/chat/${elsewhere.id}`, { method: "DELETE" });
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(page.getByText("No such conversation")).toBeVisible();
  await expect.poll(drafts).not.toContain("Other words");
  expect(await drafts()).toContain("Still wanted");
});
