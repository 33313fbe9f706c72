import { expect, test } from "@playwright/test";
import { startBlob } from "@/tests/stand-ins/blob";
import { startModel } from "@/tests/stand-ins/model";
import { startSetUpStripe, webhookOf } from "@/tests/support/billing";
import { startServer } from "@/tests/support/server";
import { invite, PASSWORD, visitor } from "@/tests/support/visitor";
import { chatOn, expectAccessible } from "./chat-page";

let model, stripe, blob, server, blobApi;
test.beforeAll(async () => {
  [model, stripe, blob] = await Promise.all([startModel(), startSetUpStripe(), startBlob()]);
  // Only to `localhost` does the SDK upload without HTTP/2.
  blobApi = {
    NEXT_PUBLIC_VERCEL_BLOB_API_URL: blob.env.VERCEL_BLOB_API_URL.replace("127.0.0.1", "localhost"),
  };
  server = await startServer({ env: { ...model.env, ...stripe.env, ...blob.env, ...blobApi } });
});
test.afterAll(async () => {
  await server.stop();
  await Promise.all([model.stop(), stripe.close(), blob.close()]);
});
test.use({ serviceWorkers: "block" });

test("a member subscribes, buys credits, spends them to zero, and cancels in the portal", async ({
  page,
}) => {
  const member = visitor(server);
  await member.signUp((await invite(server)).url, "ann@example.com", PASSWORD);
  const cookies = member.cookie().split("; ");
  await page.context().addCookies(
    cookies.map((pair) => ({
      url: server.url,
      name: pair.split("=")[0],
      value: pair.slice(pair.indexOf("=") + 1),
    })),
  );
  const chat = chatOn(page);
  const plan = page.getByRole("region", { name: "Your plan" });
  const deliver = () => stripe.deliver(webhookOf(server));

  await page.goto(server.url);
  await chat.say("Hi");
  await expect(page.getByText(/You need a plan to use the agent/)).toBeVisible();
  await page.getByRole("link", { name: "Open Plan" }).click();
  await expect(page.getByText("53 of 53 seats left")).toBeVisible();
  await expectAccessible(page);

  await chat.button("Subscribe").click();
  await chat.button("Pay $15").click();
  await expect(page.getByText("Waiting for Stripe to confirm")).toBeVisible();
  await expect(plan).toContainText("No plan");
  await deliver();
  await expect(plan).toContainText(/Core Access.*renews on.*\$5\.00 of \$5\.00 left/);

  await chat.button("Buy $10 of credits").click();
  await chat.button("Pay $10").click();
  await page.waitForURL(/paid=2/);
  await deliver();
  await expect(plan).toContainText("Credits $10.00");

  await page.goto(server.url);
  const conversationOf = ({ body }) => body.stream && body.tools;
  for (const [at, usd] of [9, 6].entries()) {
    model.script = (request) => ({
      text: "Dear.",
      usage: { prompt_tokens: conversationOf(request) ? usd * 1e6 : 1, completion_tokens: 0 },
    });
    await chat.say("Work");
    await expect(chat.answers.nth(at)).toContainText(`$${usd}.00`);
  }
  const conversation = page.url();
  await chat.say("More");
  await expect(page.getByText(/Your allowance and credits are used up/)).toBeVisible();
  await page.getByRole("link", { name: "Open Plan" }).click();
  await expect(plan).toContainText("Credits $0.00");
  await expect(page.getByRole("region", { name: "History" })).toContainText(/Credits spent.*−\$10\.00/);
  await expectAccessible(page);

  await chat.button("Manage billing").click();
  await chat.button("Cancel subscription").click();
  await expect(chat.button("Cancel subscription")).toBeHidden();
  await page.getByRole("link", { name: "Return to a0p" }).click();
  await deliver();
  await expect(plan).toContainText("Cancelled. Your subscription ends on");

  stripe.renew(stripe.all("subscription")[0]);
  await deliver();
  await expect(plan).toContainText("No plan");
  await page.goto(conversation);
  await expect(chat.answers).toHaveCount(2);
});

test("a file goes from the browser straight to Blob, under the content policy", async ({ page }) => {
  // The build holds no such setting, so the SDK would send it to Vercel.
  await page.addInitScript((env) => Object.assign(window, { process: { env } }), blobApi);
  await page.route(
    (url) => !["127.0.0.1", "localhost"].includes(url.hostname),
    (route) => route.abort(),
  );
  await page.route(`${server.url}/**`, (route) =>
    route.continue({
      headers: { ...route.request().headers(), authorization: `Bearer ${server.ownerToken}` },
    }),
  );
  await page.goto(`${server.url}/files`, { waitUntil: "networkidle" });
  const told = page.waitForRequest("**/api/files/upload?*");
  const file = { name: "résumé.txt", mimeType: "text/plain", buffer: Buffer.from("Sent directly") };
  await page.getByLabel("Files to upload").setInputFiles(file);

  expect((await told).postData()).not.toContain("Sent directly");
  await expect(page.getByRole("link", { name: /résumé\.txt/ })).toBeVisible();
  expect(blob.requests).toContainEqual(expect.stringMatching(/^client PUT a0p\/uploads\//));
  expect(await (await server.api("/api/files/read?path=résumé.txt")).text()).toContain("Sent directly");
});
