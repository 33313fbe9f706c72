import { expect } from "@playwright/test";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat } from "@/tests/support/chat";
import { expectAccessible, test } from "./chat-page";

test("an answer shows what it saved and recalled, and a fact is edited and deleted from there", async ({
  page,
  chat,
  model,
}) => {
  model.script = rounds(call("remember", { fact: "The user's kayak is <b>yellow</b>" }), "Saved it.");
  await page.goto("/");
  await chat.say("Note that");
  await expect(page.getByRole("button", { name: /^Memory: .*Saved 1$/ })).toBeVisible();

  model.script = () => "It floats.";
  await page.goto("/");
  await chat.say("What colour is my kayak?");
  await page.getByRole("button", { name: /^Memory: Recalled/ }).click();
  const recalled = page.getByRole("region", { name: "Recalled" });
  await expect(recalled).toContainText("kayak is <b>yellow</b>");
  await expectAccessible(page);

  await recalled.getByRole("button", { name: /^Edit/ }).click();
  await page.getByRole("textbox", { name: "Fact" }).fill("The kayak is teal");
  await chat.button("Save").click();
  await chat.button("Delete: The kayak is teal").click();
  await chat.button("Delete").click();
  await expect(recalled).toContainText("since deleted");

  await page.goto("/account/memory");
  await expect(page.getByText("No facts yet")).toBeVisible();
  await chat.button("Add a fact").click();
  await page.getByRole("textbox", { name: "Fact" }).fill("The canoe is red");
  await chat.button("Save").click();
  await expect(page.getByRole("listitem").filter({ hasText: "The canoe is red" })).toBeVisible();
  await expectAccessible(page);
  await chat.button("Delete: The canoe is red").click();
  await chat.button("Delete").click();
  await expect(page.getByText("No facts yet")).toBeVisible();
});

test("a search leads to its message far up a chat, and does not find a private one", async ({
  page,
  chat,
  world,
}) => {
  const long = openChat(world.server);
  await long.say("The quince tree flowers in April");
  for (let turn = 0; turn < 30; turn++) await long.say(`Line ${turn}`);

  await page.goto("/");
  await chat.button("Private chat").click();
  await chat.say("A secret about the quince");
  await expect(chat.answers).toContainText("Hello.");
  await page.reload();
  await expect(page.getByRole("main").getByText("Private", { exact: true })).toBeVisible();

  await page.goto("/search");
  await page.getByRole("searchbox").fill("quinces");
  await page.keyboard.press("Enter");
  const results = page.getByRole("main").getByRole("listitem");
  await expect(results).toHaveCount(1);
  await expect(results.locator("mark")).toHaveText("quince");
  await expectAccessible(page);
  await results.getByRole("link").click();
  await expect(chat.questions.filter({ hasText: "The quince tree" })).toBeInViewport();

  await chat.button("More").click();
  await chat.button("Make private").click();
  await chat.button("Make private").click();
  await expect(page.getByRole("main").getByText("Private", { exact: true })).toBeVisible();
  await page.goto("/search?q=quince");
  await expect(page.getByText("Nothing found")).toBeVisible();
});
