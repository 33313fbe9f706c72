import { expect } from "@playwright/test";
import { installSpeech, removeSpeech } from "@/tests/stand-ins/speech";
import { expectAccessible, test } from "./chat-page";

test("one dictates a message, and has its answer read aloud", async ({ page, chat, model }) => {
  const isListening = () => page.evaluate(() => Boolean(speech.recognition));
  const queued = () => page.evaluate(() => speech.queue.map(({ text, voice }) => `${voice.name}: ${text}`));
  const [dictate, read] = [chat.button("Dictate"), chat.button("Read aloud")];
  model.script = () => "## Plan\n\nRun **this** [script](https://a.test/x):\n\n```sh\nrm -r build\n```";
  await page.addInitScript(installSpeech);
  await page.goto("/");
  expect(await page.evaluate(() => document.featurePolicy.allowsFeature("microphone"))).toBe(true);

  await chat.box.fill("Please");
  await dictate.click();
  await expect(page.getByRole("dialog")).toContainText("may send the sound to its maker");
  expect(await isListening()).toBe(false);
  await chat.button("Start dictating").click();
  await page.evaluate(async () => {
    for (const heard of [["cl"], ["clean"], ["clean up"], ["clean up", " the build"]]) {
      speech.recognition.hear(...heard);
      await new Promise((next) => setTimeout(next));
    }
  });
  await expect(chat.box).toHaveValue("Please clean up the build");
  await expect(dictate).toHaveAttribute("aria-pressed", "true");

  await chat.button("Send").click();
  await expect(dictate).toHaveAttribute("aria-pressed", "false");
  expect(await isListening()).toBe(false);
  await expect(chat.box).toHaveValue("");

  await read.click();
  expect(await queued()).toEqual(["Local: Plan", "Local: Run this script:", "Local: Code is left out."]);
  await expect(read).toHaveAttribute("aria-pressed", "true");
  await expectAccessible(page);
  await page.evaluate(() => speech.queue.splice(0).map((utterance) => utterance.onend()));
  await expect(read).toHaveAttribute("aria-pressed", "false");

  await read.click();
  await dictate.click();
  await expect(read).toHaveAttribute("aria-pressed", "false");
  await page.evaluate(() => speech.recognition.fail("not-allowed"));
  await expect(page.getByText("The microphone is blocked")).toBeVisible();

  await read.click();
  await read.click();
  expect(await queued()).toEqual([]);

  await page.addInitScript(() => speechSynthesis.getVoices().splice(0));
  await page.reload();
  await expect(dictate).toBeVisible();
  await expect(read).toBeHidden();
});

test("a browser without speech shows neither button", async ({ page, chat }) => {
  await page.addInitScript(removeSpeech);
  await page.goto("/");
  await chat.say("Hi");
  await expect(chat.button("Copy answer")).toBeVisible();
  await expect(chat.button("Dictate").or(chat.button("Read aloud"))).toHaveCount(0);
});
