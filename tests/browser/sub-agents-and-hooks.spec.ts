import { expect } from "@playwright/test";
import { call, rounds } from "@/tests/stand-ins/model";
import { byTask, delegating } from "@/tests/support/agents";
import { expectAccessible, gate, test } from "./chat-page";

test("sub-agents are shown nested and live, ask with the usual card, and end on Stop", async ({
  page,
  chat,
  model,
}) => {
  const { open, opened } = gate();
  const asks = call("run_command", { command: "echo checked", hosts: ["rail.example.test"] });
  model.script = byTask({
    Plan: rounds(delegating("Compare the trains", "Find a hotel"), "Take the early train."),
    Compare: rounds(
      { text: "Looking at ", hold: opened, rest: "timetables.", ...delegating("Check the fares") },
      "Early is best.",
    ),
    Check: rounds(asks, "Fares are level."),
    Find: ({ declared }) => (declared.length ? call("list_files") : "The Station Inn has rooms."),
    More: delegating("Wait for ever"),
    Wait: { text: "Waiting", breaks: "hang" },
  });
  const line = (name) => page.getByRole("button", { name });
  await page.goto("/");
  await chat.say("Plan my trip");
  await line("Running Sub-agent: Compare the trains").click();
  const trains = page.getByRole("region", { name: "Sub-agent: Compare the trains" });
  await expect(trains).toContainText("Looking at");
  // It went round in a loop, which shows while its line is closed.
  await expect(line("Done Sub-agent: Find a hotel hmmm")).toBeVisible();
  open();

  await expect(page.getByRole("region", { name: /^Approval needed/ })).toContainText("echo checked");
  await trains.getByRole("button", { name: "Waiting Sub-agent: Check the fares" }).click();
  await expectAccessible(page);
  await chat.button("Allow once").click();
  await expect(chat.answers).toContainText("Take the early train.");
  await expect(trains).toContainText(/Fares are level\..*Early is best\.stand-in · \$0\.\d+$/);
  await expect(line("Run echo checked")).toHaveCount(1);

  await chat.say("More");
  await expect(line("Running Sub-agent: Wait for ever")).toBeVisible();
  await chat.button("Stop").click();
  await expect(line("Stopped Sub-agent: Wait for ever")).toBeVisible();
  await page.reload();
  await line("Sub-agent: Wait for ever").click();
  await expect(chat.answers.last()).toContainText("The sub-agent was stopped before it finished.");
});

test("a hook is added, tested, obeyed, switched off and deleted", async ({ page, chat, world }) => {
  await page.goto("/account");
  await page.getByRole("link", { name: "Hooks" }).click();
  await expect(page.getByText("No hooks")).toBeVisible();
  await chat.button("Add a hook").click();
  await page.getByLabel("Name").fill("Gatekeeper");
  await page.getByLabel("Address").fill("http://example.test/hook");
  await page.getByRole("checkbox", { name: "Before the turn" }).check();
  await page.getByRole("checkbox", { name: "Before a tool" }).check();
  await page.getByRole("checkbox", { name: "run_command" }).check();
  await chat.button("Save").click();
  await expect(page.getByText("Plain HTTP to example.test is not allowed.")).toBeVisible();
  await expectAccessible(page);
  // The site answers with words, which is no reply that a hook may give.
  await page.getByLabel("Address").fill(world.site.url);
  await chat.button("Save").click();
  await expect(page.getByText(/^whsec_/)).toBeVisible();
  await chat.button("Close").click();

  await chat.button("Send a test").click();
  await expect(page.getByText("Before the turn: Its reply is not JSON.")).toBeVisible();
  await chat.button("Before a tool").click();
  await expectAccessible(page);
  await page.goto("/");
  await chat.say("Hi");
  await expect(chat.answers).toContainText("The hook “Gatekeeper” failed, so this message was blocked");

  await page.goto("/account/hooks");
  expect(await page.content()).not.toContain("whsec_");
  await page.getByRole("switch", { name: "Use Gatekeeper" }).click();
  await expect(page.getByRole("switch")).not.toBeChecked();
  await chat.button("Edit Gatekeeper").click();
  await expect(page.getByRole("checkbox", { name: "run_command" })).toBeChecked();
  await page.getByLabel("Name").fill("Porter");
  await chat.button("Save").click();
  await chat.button("Delete Porter").click();
  await chat.button("Delete").click();
  await expect(page.getByText("No hooks")).toBeVisible();
});
