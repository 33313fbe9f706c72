import { expect } from "@playwright/test";
import { call, rounds } from "@/tests/stand-ins/model";
import { byStage } from "@/tests/support/brain";
import { addSlot } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { expectAccessible, test } from "./chat-page";

// The server is shared with the other files.
test.afterEach(({ world: { server } }) =>
  query(
    server.databaseUrl,
    "delete from brain_presets; delete from model_registry; delete from slots; delete from engine_states where key = 'defaultPreset'",
  ),
);

test("a preset is copied, weighed, made the default, and its drafts can be read", async ({
  page,
  chat,
  model,
  world,
}) => {
  await addSlot(world.server, "b", model, { label: "Grok" });
  await page.goto("/console/brain");
  await chat.button("Copy: a0 Dual").click();
  await page.getByLabel("Name").fill("Two <b>minds</b>");
  const stage = (nth) => page.getByRole("group", { name: `Stage ${nth}` });
  await stage(2).getByLabel("Weight").fill("3");
  await stage(3).getByLabel("Step", { exact: true }).fill("1");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Stage 1: no later stage reads it");
  await expectAccessible(page);
  await stage(3).getByLabel("Step", { exact: true }).fill("2");
  await chat.button("Save").click();
  const card = page.getByRole("group", { name: "Two <b>minds</b>" });
  await expect(card).toContainText("Grok (b) · 75%");
  await chat.button("Make default: Two <b>minds</b>").click();
  await expect(card.getByText("Default", { exact: true })).toBeVisible();

  model.script = byStage({
    draft: ({ body }) => (body.model === "b" ? "No, not today." : "You should go, and it will be warm."),
    merge: "They disagree.",
    otherwise: rounds(call("set_brain_preset", { presetName: "Grok Solo" }), "Switched."),
  });
  await page.goto("/");
  await chat.say("Shall I go?");
  await expect(chat.answers).toContainText("They disagree.");
  await page.getByRole("button", { name: "Draft by Grok (slot b)" }).click();
  await expect(page.getByRole("region", { name: "Draft by Grok (slot b)" })).toContainText("No, not today.");
  await chat.button("The drafts read very differently").click();
  await expectAccessible(page);
  expect(model.requests.at(-1).said).toContain('weight="75%"');

  const picker = page.getByRole("combobox", { name: "Model" });
  await picker.selectOption({ label: "Quick Answer" });
  await chat.say("Use Grok from here");
  await page
    .getByRole("button", { name: /^Allow/ })
    .first()
    .click();
  await expect(picker.locator("option:checked")).toHaveText("Default · Grok Solo");
  await picker.selectOption({ label: "a0 Dual" });
  await page.reload();
  await expect(picker.locator("option:checked")).toHaveText("a0 Dual");
});

test("a provider from the registry is offered when a model is added", async ({ page, chat }) => {
  await page.goto("/console/brain");
  await chat.button("Add a provider").click();
  await page.getByLabel("Name").fill("Together");
  await page.getByLabel("Base URL").fill("https://llm.example.test/v1");
  await page.getByLabel("Models", { exact: true }).fill("big\nsmall");
  await chat.button("Save").click();
  await expect(page.getByText("big, small")).toBeVisible();

  await page.goto("/account/models");
  await chat.button("Add a model").click();
  await page.getByLabel("Provider").selectOption({ label: "Together" });
  await expect(page.getByLabel("Base URL")).toHaveValue("https://llm.example.test/v1");
  await expect(page.getByLabel("Model", { exact: true })).toHaveValue("big");
});
