import { expect } from "@playwright/test";
import { addSlot } from "@/tests/support/configure";
import { isHubCall, isVerdict, slotOf } from "@/tests/support/hub";
import { axeFindings } from "./axe";
import { expectAccessible, gate, test } from "./chat-page";

test("a council is put together, watched through a reload, continued from, and run again from its line-up", async ({
  page,
  chat,
  model,
  world,
}) => {
  const { open, opened } = gate();
  const { plain } = model;
  await addSlot(world.server, "critic", model);
  model.plain = (request) => {
    if (!isHubCall(request)) return plain(request);
    if (isVerdict(request)) return `${slotOf(request)} says: rent.`;
    return slotOf(request) === "critic"
      ? { text: "Buying is ", hold: opened, rest: "a trap." }
      : "Buy <b>now</b>.";
  };
  const status = page.getByRole("main").getByRole("status");
  const critic = page.getByRole("region", { name: "Answers" }).getByRole("article", { name: "critic" });
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/");
  await chat.say("I am moving to Porto.");
  await expect(chat.button("Regenerate")).toBeVisible();

  await chat.box.fill("Rent or buy?");
  await chat.button("Ask several models").click();
  await page.getByLabel("Pattern").selectOption("council");
  while (await chat.button("Remove Model 2").isVisible()) await chat.button("Remove Model 2").click();
  await chat.button("Add a model").click();
  await page.getByLabel("Model 2", { exact: true }).selectOption("critic");
  await chat.button("Give Model 2 a persona").click();
  await page.getByLabel("Persona of Model 2").fill("You doubt everything.");
  await chat.button("Save this line-up").click();
  await page.getByLabel("Name of the line-up").fill("Jury");
  await chat.button("Save").click();
  await expect(chat.button("Jury")).toBeVisible();
  await expect(page.getByText(/^4 calls: about \$0\.\d+/)).toBeVisible();
  await expectAccessible(page);
  await chat.button("Start").click();

  await expect(critic).toContainText("Buying is");
  await page.reload();
  await expect(critic).toContainText("Buying is");
  await expect(critic).not.toBeInViewport({ ratio: 0.5 });
  await chat.button("critic").first().click();
  await expect(critic).toBeInViewport({ ratio: 0.9 });
  open();
  await expect(status).toHaveText(/^Finished · 4 of 4 answers · \$0\.\d+/);
  expect(await axeFindings(page)).toEqual([]);
  const asked = model.plainRequests.find((request) => isHubCall(request) && slotOf(request) === "critic");
  expect(JSON.stringify(asked.body.messages)).toMatch(/You doubt everything.*moving to Porto.*Rent or buy/);

  await critic.getByRole("button", { name: "Continue from critic" }).click();
  await expect(chat.answers.last()).toContainText("Buying is a trap.");
  await expect(chat.box).toBeEmpty();

  model.plain = (request) => (isHubCall(request) ? { text: "Let me see ", breaks: "hang" } : plain(request));
  await chat.button("Ask several models").click();
  await expect(chat.button("1 earlier run in this conversation")).toBeVisible();
  await page.getByLabel("Pattern").selectOption("roleplay");
  await chat.button("Jury").click();
  await expect(page.getByLabel("Pattern")).toHaveValue("council");
  await chat.button("Save or delete a line-up").click();
  await chat.button("Delete Jury").click();
  await expect(chat.button("Jury")).toBeHidden();
  await page.getByLabel("Question").fill("And in Lisbon?");
  await chat.button("Start").click();
  await expect(critic).toContainText("Let me see");
  await chat.button("Stop").click();
  await expect(status).toHaveText(/^Stopped · 0 of 4 answers/);
  await expect(critic).toContainText("Let me see");
  model.plain = () => "Seen.";
  await chat.button("Retry").click();
  await expect(status).toHaveText(/^Finished · 4 of 4 answers/);

  model.plain = plain;
  await world.server.api("/api/agent/slots/critic", { method: "DELETE" });
});
