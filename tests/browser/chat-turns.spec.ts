import { expect } from "@playwright/test";
import { call, rounds } from "@/tests/stand-ins/model";
import { expectAccessible, gate, test } from "./chat-page";

test.beforeEach(({ page }) => page.goto("/"));

test("a message sent during a turn steers it", async ({ chat, model }) => {
  const busy = gate();
  model.script = ({ said }) =>
    said.includes("instead")
      ? "Changing course."
      : { ...call("list_files"), text: "Starting.", hold: busy.opened };
  await chat.say("Do one thing");
  await expect(chat.answers).toHaveText("Starting.");
  const accepted = chat.box.page().waitForResponse("**/api/chat");
  await chat.say("Do another instead");
  await accepted;
  busy.open();
  await expect(chat.box.page().getByRole("article")).toHaveText([
    "Do one thing",
    /^Starting\..*Moved on to your next message/,
    "Do another instead",
    /^Changing course\..*stand-in · \$0\.00\d+$/,
  ]);
});

test("an opened tool line shows what shaping saved, also after a reload", async ({ page, chat, model }) => {
  const command = "seq -f 'ok %g - passes' 400; echo 'not ok 401 - totals add up'; echo '# fail 1'; exit 1";
  model.script = rounds(call("run_command", { command }), "One fails.");
  await chat.say("Run the tests");
  for (const reload of [false, true]) {
    if (reload) await page.reload();
    await expect(chat.answers).toContainText("One fails.");
    await chat.answers.getByText(/^Run seq/).click();
    await expect(chat.answers.getByText(/^Shortened for the model.* \d[\d.]*K tokens/)).toBeVisible();
  }
  await expectAccessible(page);
});

test("a failure offers Try again, and a limit offers Continue", async ({ chat, model }) => {
  model.script = () => ({ status: 401 });
  await chat.say("Hi");
  await expect(chat.answers.getByRole("alert")).toContainText("API key");
  model.script = () => ({ text: "The first half", finishReason: "length" });
  await chat.button("Try again").click();
  await expect(chat.answers.last()).toContainText("The first half");
  model.script = () => "The second half";
  await chat.button("Continue").click();
  await expect(chat.answers.last()).toContainText("The second half");
});

test("an answer goes on by itself after the server is killed", async ({ page, chat, model, world }) => {
  model.script = () => ({ text: "Words from before the crash", breaks: "hang" });
  await chat.say("Hi");
  await expect(chat.answers).toContainText("before the crash");
  await world.server.kill9();
  await expect(page.getByText("Reconnecting")).toBeVisible();
  model.script = () => "The whole answer.";
  await world.server.restart();
  await expect(chat.answers).toContainText("The whole answer.");
  await expect(chat.answers).not.toContainText("before the crash");
  await expect(page.getByText("Reconnecting")).toBeHidden();
});

test("an approval hides nothing, and Deny runs nothing", async ({ page, chat, model, world }) => {
  const seen = world.site.requests.length;
  const command = `curl ${world.site.url}/${"a".repeat(3000)} #\u202e end`;
  model.script = rounds(call("run_command", { command, hosts: [world.site.host] }), "Understood.");
  await chat.say("Check the site");
  await expect(page.getByRole("region", { name: "Approval needed" })).toContainText(
    command.replace("\u202e", "U+202E"),
  );
  await page.reload();
  await chat.button("Deny").click();
  await expect(chat.answers).toContainText("Understood.");
  await expect(chat.answers.getByRole("img", { name: "Denied" })).toBeVisible();
  expect(world.site.requests).toHaveLength(seen);
});

test("Always allow holds until it is revoked", async ({ page, chat, model, world }) => {
  const { url, host } = world.site;
  model.script = rounds(call("run_command", { command: `curl -s ${url}/`, hosts: [host] }), "Checked.");
  await chat.say("Check the site");
  await chat.button(`Always allow ${host}`).click();
  await expect(chat.answers).toContainText("Checked.");
  await chat.say("Again");
  await expect(chat.answers.nth(1)).toContainText("Checked.");
  await chat.answers.nth(1).getByRole("button", { name: "Run curl" }).click();
  await expect(chat.answers.nth(1)).toContainText("The site is up");

  await page.goto("/account/agent");
  await chat.button(`Revoke ${host}`).click();
  await expect(page.getByText("The agent asks every time")).toBeVisible();
  await page.getByRole("link", { name: "Agent", exact: true }).click();
  await chat.say("Once more");
  await chat.button("Stop").click();
  await expect(chat.answers).toContainText("Stopped");
  await expect(chat.button("Allow once")).toBeHidden();
});

test("the emergency stop is two taps away, and holds until resumed", async ({ page, chat, model }) => {
  model.script = () => ({ text: "Working", breaks: "hang" });
  await chat.say("Hi");
  await expect(chat.answers).toHaveText("Working");
  await chat.button("More").click();
  await page.getByRole("button", { name: "Emergency stop" }).click();
  await expect(chat.answers).toContainText("Stopped");

  await page.reload();
  await chat.say("Anybody there?");
  await expect(page.getByText("Resume to go on")).toBeVisible();
  await expectAccessible(page);
  model.script = () => "Back again.";
  await chat.button("Resume").click();
  await expect(page.getByText("Resume to go on")).toBeHidden();
  await chat.button("Send").click();
  await expect(chat.answers.last()).toContainText("Back again.");
});

test("an approval card that is taller than the screen is read from its top", async ({
  page,
  chat,
  model,
  world,
}) => {
  const command = Array.from({ length: 80 }, (_, line) => `echo ${line}`).join("\n");
  model.script = rounds(call("run_command", { command, hosts: [world.site.host] }), "Left alone.");
  await chat.say("Run a long script");
  const heading = page.getByRole("heading", { name: "Approval needed" });
  await expect(heading).toBeInViewport();
  await expect(chat.button("Allow once")).not.toBeInViewport();
  await page.reload();
  await expect(heading).toBeInViewport();
  await chat.button("Deny").click();
  await expect(page.getByText("Left alone.")).toBeInViewport();
});
