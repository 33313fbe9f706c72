import { expect } from "@playwright/test";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { addSlot, setSettings } from "@/tests/support/configure";
import { A0P, launch } from "@/tests/support/launcher";
import { expectAccessible, gate, test } from "./chat-page";

test("an answer's page shows its steps, exports a bundle that the command checks, and replays it", async ({
  page,
  chat,
  model,
  world,
}) => {
  const { open, opened } = gate();
  const other = await startModel(rounds(call("list_files"), { text: "Not ", hold: opened, rest: "sure." }));
  await addSlot(world.server, "second", other);
  const asks = call("run_command", { command: "echo <b>checked</b>", hosts: ["rail.example.test"] });
  model.script = rounds(asks, "The trains are running.");
  const why = page.getByRole("link", { name: "Why did it do that?" });
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/");
  await chat.say("Are the trains running?");
  await why.click();
  await expect(page.getByRole("button", { name: /waiting for your approval/ })).toBeVisible();
  await page.getByRole("link", { name: "Conversation", exact: true }).click();
  await chat.button("Allow once").click();
  await expect(chat.button("Regenerate")).toBeVisible();
  await why.click();

  await expect(page.getByRole("region", { name: "What the model read first" })).toContainText("This message");
  await page.getByRole("button", { name: /Run echo <b>checked<\/b>.*you allowed it after/ }).click();
  await expect(page.getByText("Approval (S4) passed")).toBeVisible();
  await page.getByLabel("Model", { exact: true }).selectOption("second");
  await page.getByLabel("Change a setting").selectOption("instructions");
  await page.getByLabel("Your instructions", { exact: true }).fill("Doubt everything.");
  await expect(page.getByText(/^About \$0\.\d+, if it takes 2 rounds again/)).toBeVisible();
  await expectAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    chat.button("Download the bundle").click(),
  ]);
  const command = (await page.locator("code").innerText()).replace("FILE", await download.path());
  const verified = launch([...A0P, ...command.split(" ").slice(1)], { A0P_DATA_DIR: "/nonexistent" });
  expect([await verified.exited, verified.output()]).toEqual([
    0,
    expect.stringContaining("The trains are running."),
  ]);

  await page.getByLabel("Change a setting").selectOption("intensityCalmThreshold");
  await expect(chat.button("Replay")).toBeEnabled();
  await page.getByRole("slider").fill("0.35");
  await chat.button("Replay").click();
  await expect(page.getByRole("group", { name: "Replay" })).toBeVisible();
  await expect(page.getByText("Threshold: Heat (INT): 0.35")).toBeVisible();
  const replayed = page.getByRole("group", { name: "Replay" });
  await expect(replayed).toContainText("not in the record");
  await page.reload();
  await expect(chat.button("Stop")).toBeVisible();
  open();
  await expect(replayed).toContainText("Not sure.");
  await expect(page.getByRole("row", { name: /Going in circles/ })).toBeVisible();
  expect(other.requests[0].body.messages[0].content).toContain("Doubt everything.");
  await expectAccessible(page);
  await page.goBack();
  await expect(
    page.getByRole("link", { name: /second · Your instructions: Doubt everything/ }),
  ).toBeVisible();

  await world.server.api("/api/agent/slots/second", { method: "DELETE" });
  await other.stop();
});

test("the Context tab shows your instructions in the prompt as soon as they are saved", async ({
  page,
  world,
}) => {
  await page.goto("/console/context");
  await page.getByLabel("Your instructions").fill("Call me Ada.");
  await page.getByLabel("Your instructions").blur();
  await expect(page.getByRole("region", { name: "Word for word" })).toContainText("Call me Ada.");
  await expect(page.getByRole("region", { name: /^About .* tokens/ })).toContainText("Your instructions");
  await setSettings(world.server, { instructions: "" });
});
