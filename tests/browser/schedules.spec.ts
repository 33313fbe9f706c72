import { expect } from "@playwright/test";
import { call, rounds } from "@/tests/stand-ins/model";
import { newSubscription } from "@/tests/stand-ins/push-service";
import { expectAccessible, test } from "./chat-page";

test.use({ timezoneId: "Asia/Tokyo", serviceWorkers: "allow" });

test.afterEach(async ({ request }) => {
  for (const { id } of (await (await request.get("/api/schedules")).json()).schedules)
    await request.delete(`/api/schedules/${id}`);
  await request.patch("/api/settings", { data: { timeZone: "UTC" } });
});

test("a schedule is agreed to in chat, edited on its page, and reports to the inbox", async ({
  page,
  chat,
  model,
  request,
}) => {
  await request.post("/api/notifications/read");
  await page.goto("/schedules");
  await expect(page.getByRole("link", { name: "Asia/Tokyo" })).toBeVisible();
  await chat.button("Add Daily briefing").click();
  await expect(page.getByText("Every day at 08:00")).toBeVisible();

  model.script = rounds(
    call("create_schedule", { name: "Tides", task: "Tell the tides", cron: "0 8 * * 1-5" }),
    "Set.",
  );
  await page.goto("/");
  await chat.say("Every weekday at 8, tell me the tides");
  await expect(page.getByRole("region", { name: /^Approval needed/ })).toContainText(
    "Every weekday at 08:00 (Asia/Tokyo time)",
  );
  await chat.button("Allow once").click();
  await expect(chat.answers).toContainText("Set.");

  await page.getByRole("link", { name: "Inbox" }).click();
  await page
    .getByRole("navigation", { name: "Background work" })
    .getByRole("link", { name: "Schedules" })
    .click();
  await chat.button("Edit Tides").click();
  await expect(page.getByLabel("Time", { exact: true })).toHaveValue("08:00");
  await page.getByLabel("When").selectOption("By a cron line");
  await page.getByLabel("Cron line").fill("* * * * *");
  await expect(page.getByText("would run 60 times in an hour")).toBeVisible();
  await page.getByLabel("Cron line").fill("30 6 29 2 *");
  await expect(page.getByText(/Next: \w+ 29 Feb \d+, 06:30/)).toBeVisible();
  await expectAccessible(page);
  await chat.button("Save").click();

  model.script = () => "High at <b>noon</b>.";
  await chat.button("Run now: Tides").click();
  await expect(page.getByRole("button", { name: /^Last: .*Told you/ })).toBeVisible();
  await expectAccessible(page);
  // The browser is in Tokyo, and the user's own zone counts.
  await request.patch("/api/settings", { data: { timeZone: "UTC" } });
  await page.goto("/console/runs");
  const began = page.getByRole("link", { name: /^Tides/ }).locator("time");
  await expect(began).toContainText(`, ${(await began.getAttribute("datetime")).slice(11, 16)}`);
  await page.goto("/");
  await page.getByRole("link", { name: "1 unread in your inbox" }).click();
  await expect(page.getByText("High at <b>noon</b>.")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Tides" }).click();
  await expect(chat.answers).toContainText("High at");
  await expect(page.getByRole("link", { name: "Inbox", exact: true })).toBeVisible();
});

test("push is turned on for this browser, tested and deleted", async ({ page, chat, world }) => {
  // The browser's own push service is out of reach, so the world's site takes its place.
  await page.addInitScript(
    (json) => {
      Object.defineProperty(Notification, "permission", { value: "default" });
      Notification.requestPermission = async () => "granted";
      PushManager.prototype.subscribe = async () => ({ ...json, toJSON: () => json });
    },
    newSubscription(`${world.site.url}/push`).json,
  );
  await page.goto("/inbox/settings");
  await chat.button("Turn on push on this device").click();
  await expect(page.getByText("This device", { exact: true })).toBeVisible();
  await page.getByRole("button", { name: /^Send a test/ }).click();
  await expect(page.getByText(/^Last push/)).toBeVisible();
  expect(world.site.requests.at(-1)).toMatchObject({
    url: "/push",
    headers: { "content-encoding": "aes128gcm" },
  });
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Delete Chrome/ }).click();
  await chat.button("Delete").click();
  await expect(chat.button("Turn on push on this device")).toBeVisible();
});
