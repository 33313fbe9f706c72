import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { expectAccessible, test } from "./chat-page";

test.use({ serviceWorkers: "allow" });

const HOSTILE = '</textarea><img src=x onerror="document.title=1"> 日本語';

/** In the stopped server's place, what a reverse proxy would answer. */
async function badGateway(url) {
  const proxy = createServer((_request, response) => response.writeHead(502).end("Bad Gateway"));
  await new Promise((listening) => proxy.listen(new URL(url).port, "127.0.0.1", listening));
  return () => new Promise((closed) => proxy.close(closed).closeAllConnections());
}

test("while the server is away a draft can be edited, and is in the message box afterwards", async ({
  page,
  chat,
  world,
}) => {
  const away = page.getByRole("heading", { name: "a0p cannot be reached" });
  const draft = page.getByRole("textbox", { name: "Your draft" });
  await page.goto("/");
  await page.evaluate(() => navigator.serviceWorker.ready);
  await chat.say("A private question");
  await expect(chat.button("Copy answer")).toBeVisible();
  await chat.box.fill(HOSTILE);
  const conversation = page.url();

  await world.server.kill9();
  try {
    await page.reload();
    await expect(away).toBeVisible();
    await expect(draft).toHaveValue(HOSTILE);
    await expectAccessible(page);
    await draft.fill("Edited on the train");
    expect(await page.evaluate(() => caches.keys())).toEqual([]);

    const closeProxy = await badGateway(world.server.url);
    await page.goto("/").finally(closeProxy);
    await expect(draft).toHaveValue("");
    await draft.fill("A new thought");
  } finally {
    await world.server.restart();
  }

  await expect(page.getByRole("status")).toContainText("a0p answers again");
  await chat.button("Try again").click();
  await expect(chat.box).toHaveValue("A new thought");
  await page.goto(conversation);
  await expect(chat.box).toHaveValue("Edited on the train");

  await test.step("once signed out, no draft is shown", async () => {
    await page.context().setExtraHTTPHeaders({});
    await page.goto("/sign-in");
    await page.waitForFunction(() => localStorage.getItem("a0p:user") === null);
    await page.context().setOffline(true);
    await page.goto(conversation);
    await expect(away).toBeVisible();
    await expect(draft).toBeHidden();
  });
});
