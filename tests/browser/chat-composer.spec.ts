import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { expectAccessible, gate, test } from "./chat-page";

const PICTURE = {
  name: "logo.png",
  mimeType: "image/png",
  buffer: readFileSync("public/icons/icon-192.png"),
};

test.beforeEach(({ page }) => page.goto("/"));

test("on a touch screen Enter makes a new line", async ({ chat }) => {
  await chat.box.fill("one");
  await chat.box.press("Enter");
  await chat.box.pressSequentially("two");
  await expect(chat.box).toHaveValue("one\ntwo");
  await expect(chat.questions).toHaveCount(0);
});

test.describe("with a keyboard", () => {
  test.use({ viewport: { width: 1280, height: 800 }, isMobile: false, hasTouch: false });

  test("Enter sends, but not while it confirms a composition", async ({ page, chat, model }) => {
    await expect(chat.box).toBeFocused();
    const input = await page.context().newCDPSession(page);
    await input.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
    await input.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key: "Enter",
      windowsVirtualKeyCode: 13,
    });
    await input.send("Input.insertText", { text: "日本" });
    // Safari reports that Enter after the composition has ended.
    await input.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key: "Enter",
      windowsVirtualKeyCode: 229,
    });
    await chat.box.press("Shift+Enter");
    await chat.box.pressSequentially("ok");
    await expect(chat.box).toHaveValue("日本\nok");

    await chat.box.press("Enter");
    await expect(chat.answers).toContainText("Hello.");
    expect(model.requests.map(({ said }) => said)).toEqual([expect.stringContaining("日本\nok")]);
    await expect(chat.box).toBeFocused();
    await expectAccessible(page);
  });
});

test("each conversation keeps its own draft across a reload", async ({ page, chat }) => {
  await chat.say("Hi");
  await expect(chat.answers).toContainText("Hello.");
  await chat.box.fill("half a thought");
  await page.reload();
  await expect(chat.box).toHaveValue("half a thought");
  await page.getByRole("link", { name: "New chat" }).click();
  await expect(chat.box).toHaveValue("");
  await page.goBack();
  await expect(chat.box).toHaveValue("half a thought");
});

test("a send that fails keeps its text, and one whose reply was lost is not doubled", async ({
  page,
  chat,
  model,
}) => {
  await page.route("**/api/chat", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await chat.say("Do this once");
  await expect(page.getByText("Reconnecting")).toBeVisible();
  await expect(page.getByText("The server cannot be reached")).toBeVisible();
  await expect(chat.box).toHaveValue("Do this once");

  await page.unroute("**/api/chat");
  await chat.button("Send").click();
  await expect(chat.answers).toContainText("Hello.");
  await expect(chat.questions).toHaveCount(1);
  expect(model.requests).toHaveLength(1);
});

test("a message past the limit is refused by name, and kept", async ({ page, chat }) => {
  await chat.say("x".repeat(200_001));
  await expect(page.getByRole("main").getByRole("alert")).toContainText("200,000");
  expect(await chat.box.inputValue()).toHaveLength(200_001);
});

test("files that are picked, pasted or dropped reach the model, in order", async ({ page, chat, model }) => {
  const carrying = (name) =>
    page.evaluateHandle((filename) => {
      const data = new DataTransfer();
      data.items.add(new File([`the words of ${filename}`], filename, { type: "text/plain" }));
      return data;
    }, name);

  const slowPicture = gate();
  await page.route("**/api/attachments", (route) => slowPicture.opened.then(() => route.continue()), {
    times: 1,
  });
  const choosing = page.waitForEvent("filechooser");
  await chat.button("Attach files").click();
  await (await choosing).setFiles(PICTURE);
  await chat.box.evaluate(
    (box, clipboardData) => box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })),
    await carrying("pasted.txt"),
  );
  for (const name of ["dropped.txt", "mistake.txt"]) {
    await page.dispatchEvent("main", "drop", { dataTransfer: await carrying(name) });
  }
  await expect(page.getByRole("list", { name: "Attachments" }).getByRole("listitem")).toHaveCount(4);
  await expect(chat.button("Send")).toBeDisabled();
  slowPicture.open();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(
    page
      .getByRole("main")
      .getByRole("listitem")
      .filter({ has: page.getByLabel("Remove") }),
  ).toHaveText(["", "pasted.txt", "dropped.txt", "mistake.txt"]);
  await page.reload();
  await chat.button("Remove mistake.txt").click();

  await chat.say("What are these?");
  await expect(chat.answers).toContainText("Hello.");
  await expect(chat.questions.getByRole("img", { name: "logo.png" })).toHaveJSProperty("naturalWidth", 192);
  const prompt = JSON.stringify(model.requests[0].body.messages);
  for (const sent of [PICTURE.buffer.toString("base64"), "pasted.txt", "dropped.txt"])
    expect(prompt).toContain(sent);
  expect(prompt).not.toContain("mistake.txt");
});

test("sending and copying work without what a plain-HTTP address lacks", async ({ page, chat, model }) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.clipboard;
    delete Crypto.prototype.randomUUID;
  });
  await page.reload();
  model.script = () => "```python\nprint('hi')\n```";
  await chat.say("Some code, please");
  await expect(chat.answers.locator(".token").first()).toHaveText("print");
  await chat.button("Copy code").click();
  await chat.box.press("ControlOrMeta+v");
  await expect(chat.box).toHaveValue("print('hi')");
});
