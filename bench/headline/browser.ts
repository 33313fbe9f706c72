import { type BrowserContext, chromium, type Page } from "@playwright/test";
import { findChromium } from "@/tests/support/chromium";
import type { TestServer } from "@/tests/support/server";
import { median } from "../measures";
import { addMember, importFor } from "../members";
import { createWriter } from "../words";
import type { Scene } from "./peer";
import { ms, type Row, times } from "./table";

const SIZES = [20, 5000];
const OPENINGS = 9;
const SLOWDOWN = 4;
const LAST_WORDS = "That is the last word";

/** Types until the page has woken up, which shows by Send coming on. Gives the page's own clock at that moment. */
function whenTypable(): number | false {
  const box = document.querySelector("textarea");
  const send = document.querySelector<HTMLButtonElement>('button[aria-label="Send"]');
  if (!box || !send) return false;
  if (!send.disabled) return performance.now();
  box.focus();
  document.execCommand("insertText", false, "a");
  return false;
}

const typable = async (page: Page) => Number(await (await page.waitForFunction(whenTypable)).jsonValue());

/** With an empty cache: every script that had been asked for by the time that the chat could be typed in. */
async function scriptRow(context: BrowserContext): Promise<Row> {
  const page = await context.newPage();
  await page.goto("/", { waitUntil: "commit" });
  const readyAt = await typable(page);
  await page.waitForLoadState("networkidle");
  const bytes = await page.evaluate(
    (until) =>
      (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
        .filter(({ name, startTime }) => new URL(name).pathname.endsWith(".js") && startTime <= until)
        .reduce((sum, script) => sum + script.encodedBodySize, 0),
    readyAt,
  );
  await page.close();
  return {
    measure: "JavaScript before the chat can be typed in, compressed",
    judged: { value: bytes / 1000, must: 250, aim: 170, show: (value) => `${value.toFixed(0)} kB` },
  };
}

/** Until the last answer is drawn as Markdown, and the chat can be typed in. */
async function openingMs(context: BrowserContext, id: string): Promise<number> {
  const page = await context.newPage();
  // A draft from the last opening would turn Send on.
  await page.addInitScript(() => localStorage.clear());
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.goto(`/c/${id}`, { waitUntil: "commit" });
  await page.waitForFunction(
    (words) =>
      [...document.querySelectorAll("article strong")].some(({ textContent }) => textContent === words),
    LAST_WORDS,
  );
  const time = await typable(page);
  await page.close();
  return time;
}

async function conversationsOf(server: TestServer, token: string): Promise<string[]> {
  const { messages } = createWriter("long chat");
  const ending = messages(Math.min(...SIZES) / 2);
  ending.push({ role: "assistant", content: `${ending.pop()?.content}\n\n**${LAST_WORDS}**` });
  const conversations = SIZES.map((size) => ({
    title: `${size} messages`,
    messages: [...messages((size - ending.length) / 2), ...ending],
  }));
  await importFor(server, token, conversations);
  const listed: { id: string; title: string }[] = (await (await server.api("/api/chat", { token })).json())
    .conversations;
  return conversations.map(({ title }) => listed.find((each) => each.title === title)?.id ?? "");
}

async function longChatRow(context: BrowserContext, ids: string[]): Promise<Row> {
  const series = ids.map((id) => ({ id, taken: [] as number[] }));
  for (const id of ids) await openingMs(context, id);
  for (let opening = 0; opening < OPENINGS; opening++)
    for (const { id, taken } of series) taken.push(await openingMs(context, id));
  const [short = 0, long = 0] = series.map(({ taken }) => median(taken));
  return {
    measure: `A 5,000-message chat opens, CPU slowed ${SLOWDOWN} ×`,
    against: `${ms(short)} with 20`,
    a0p: ms(long),
    judged: { value: long / short, must: 2, aim: 1.2, show: times },
  };
}

export async function browserRows({ server }: Scene): Promise<Row[]> {
  const { token } = await addMember(server);
  const ids = await conversationsOf(server, token);
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const context = await browser.newContext({
      baseURL: server.url,
      extraHTTPHeaders: { authorization: `Bearer ${token}` },
      viewport: { width: 390, height: 844 },
      isMobile: true,
      hasTouch: true,
    });
    return [await scriptRow(context), await longChatRow(context, ids)];
  } finally {
    await browser.close();
  }
}
