import { expect } from "@playwright/test";
import { test } from "./chat-page";

test("less than 250 kB of script comes before one can type", async ({ page, chat }) => {
  const html = await (await page.goto("/")).text();
  await chat.box.fill("Hi");
  await expect(chat.button("Send")).toBeEnabled();
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((entry) => entry.toJSON()),
  );
  const scripts = loaded.filter(({ name }) => name.endsWith(".js") && html.includes(name.split("/").at(-1)));
  const bytes = scripts.reduce((sum, script) => sum + script.encodedBodySize, 0);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(250_000);
});

test("a first message outlasts a connection that drops before the rest of the script has come", async ({
  page,
  chat,
}) => {
  const html = await (await page.request.get("/")).text();
  let isAway = true;
  await page.route(
    ({ pathname }) => pathname.startsWith("/api/") || (pathname.endsWith(".js") && !html.includes(pathname)),
    (route) => (isAway ? route.abort() : route.continue()),
  );
  await page.goto("/");
  const asked = page.waitForRequest("/api/health");
  await chat.say("Hi");
  await asked;
  await expect(chat.box).toBeVisible();
  isAway = false;
  await expect(chat.answers).toContainText("Hello.");
});

test("the manifest and its icons need no sign-in", async ({ world }) => {
  const manifest = await (await world.server.api("/manifest.webmanifest", { token: null })).json();
  expect(manifest).toMatchObject({ display: "standalone", start_url: "/" });
  expect(manifest.icons.map(({ purpose }) => purpose)).toContain("maskable");
  for (const { src, sizes } of [
    ...manifest.icons,
    { src: "/icons/apple-touch-icon.png", sizes: "180x180" },
  ]) {
    const png = Buffer.from(await (await world.server.api(src, { token: null })).arrayBuffer());
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});
