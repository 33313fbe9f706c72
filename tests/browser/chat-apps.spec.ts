import { expect } from "@playwright/test";
import { expectAccessible, test } from "./chat-page";

test.afterEach(async ({ request }) => {
  for (const { id } of (await (await request.get("/api/surfaces")).json()).links) {
    await request.delete(`/api/surfaces/links/${id}`);
  }
  await request.delete("/api/surfaces/telegram");
});

test("Telegram is set up, linked and used, and the page says what went wrong", async ({
  page,
  chat,
  world: { telegram },
}) => {
  const bot = page.getByRole("listitem", { name: "Telegram" });
  await page.goto("/account/chat-apps");
  await chat.button("Set up Telegram").click();
  await page.getByLabel("Bot token").fill("1:mistyped");
  await chat.button("Save").click();
  await expect(page.getByText("Nothing was saved. Telegram does not accept the token.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Bot token").fill(telegram.values.token);
  await chat.button("Save").click();

  await chat.button("Link an account").click();
  const command = await page.getByRole("dialog").locator("output").textContent();
  const deepLink = `https://t.me/${telegram.me.username}?start=${command.split(" ")[1]}`;
  await expect(page.getByRole("link", { name: "Link in Telegram" })).toHaveAttribute("href", deepLink);
  await expectAccessible(page);
  const ada = telegram.person("Ada");
  telegram.sendUnknown();
  telegram.say(ada, command);
  await expect(page.getByText("Ada is linked.")).toBeVisible();
  await chat.button("Close").click();
  await expect(bot).toContainText("Connected");
  await chat.button("1 thing passed over").click();
  await expect(bot).toContainText("An update of an unknown type was ignored");

  const shown = (words) => telegram.shown(ada.direct).filter(({ text }) => text.startsWith(words));
  // Or the message would go on with an earlier test's conversation.
  telegram.say(ada, "/new");
  await expect.poll(() => shown("Your next message")).toHaveLength(1);
  telegram.fail("blocked");
  const reply_to_message = { message_id: 1, from: { id: 2, first_name: "Grace" }, text: "<b>Rome</b>" };
  telegram.push({ message: { ...telegram.compose(ada, "Is she right?"), reply_to_message } });
  const undelivered = page.getByRole("region", { name: "Not delivered" });
  await expect(undelivered).toContainText("bot was blocked by the user");
  const conversation = await undelivered.getByRole("link").getAttribute("href");
  await expectAccessible(page);
  await chat.button("Try again").click();
  await expect.poll(() => shown("Hello.")).toHaveLength(1);

  await page.goto(conversation);
  await chat.button("Quoted messages").click();
  await expect(chat.questions).toContainText(/Grace.*<b>Rome<\/b>.*Is she right\?/s);
  await expect(chat.answers).toContainText(/Hello\..*Asked in Telegram/s);
  telegram.say(ada, "And now?");
  await expect(chat.questions.last()).toContainText("And now?");
  await expect.poll(() => shown("Hello.")).toHaveLength(2);

  telegram.revoke();
  await page.goto("/account/chat-apps");
  await expect(bot.getByRole("alert")).toContainText("has been revoked");

  for (const verb of ["Unlink", "Remove"]) {
    await page.getByRole("button", { name: new RegExp(`^${verb} `) }).click();
    await page.getByRole("dialog").getByRole("button", { name: verb }).click();
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await expect(chat.button("Set up Telegram")).toBeVisible();
});
