import { expect } from "@playwright/test";
import { openChat } from "@/tests/support/chat";
import { systemOf } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";
import { expectAccessible, test } from "./chat-page";

test("a room's page says what applies and why, and one tap changes what the agent has there", async ({
  page,
  model,
  world,
}) => {
  const chat = openChat(world.server);
  await chat.say("Hello");
  const room = {
    surface: "discord",
    category: { id: "1", name: "Club" },
    channel: { id: "2", name: "<b>trips</b>" },
  };
  await query(world.server.databaseUrl, "update conversations set room = $1 where id = $2", [room, chat.id]);
  const named = (name) => page.getByRole("switch", { name, exact: true });

  await page.goto("/console/places");
  await expect(named("Your workspace")).toBeChecked();
  await page.getByLabel("Place", { exact: true }).selectOption({ label: "Club › <b>trips</b>" });
  await expect(named("Your workspace")).toHaveAccessibleDescription(/nothing is set for this place yet/);
  await page.getByLabel("What it is for").fill("Planning trips");
  await page.getByRole("button", { name: "Save the purpose" }).click();
  await expect(named("Your workspace")).toHaveAccessibleDescription(/private, and others read along/);

  await named("Commands in the sandbox").click();
  await expect(page.getByText("It needs your workspace, which is off here.")).toBeVisible();
  await expect(named("Commands in the sandbox")).not.toBeChecked();
  await named("Your workspace").click();
  await expect(named("Your workspace")).toHaveAccessibleDescription("You turned it on here.");

  await page.getByRole("button", { name: "Add a profile" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("Guide");
  await page.getByRole("dialog").getByLabel("What the agent is told").fill("Speak like a mountain guide.");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await named("Guide").click();
  await expect(named("Guide")).toHaveAccessibleDescription("You turned it on here.");
  await expectAccessible(page);

  const { id } = await chat.say("Where to?");
  expect(systemOf(model.requests.at(-1))).toMatch(/Planning trips.*mountain guide/s);
  expect(model.requests.at(-1).declared).toContain("list_files");

  await page.goto(`/c/${chat.id}`);
  await expect(page.getByRole("note")).toContainText("Held in a Discord group: <b>trips</b>.");
  await page.goto(`/c/${chat.id}/why/${id}`);
  await page.getByRole("button", { name: /in a room/ }).click();
  await expect(page.getByRole("listitem").filter({ hasText: /^Turned on:.*Guide/ })).toBeVisible();
  await page.getByRole("link", { name: "What applies there now" }).click();
  await named("Your workspace").click();
  await expect(named("Your workspace")).toHaveAccessibleDescription(/private, and others read along/);
});
