import { test as base, expect } from "@playwright/test";
import { startTelegram } from "@/tests/stand-ins/chat-apps/telegram";
import { startWholeGitHub } from "@/tests/stand-ins/github";
import { startGoogleApps } from "@/tests/stand-ins/google-apps";
import { startMcpServer } from "@/tests/stand-ins/mcp-server";
import { startModel } from "@/tests/stand-ins/model";
import { startResearchSites } from "@/tests/stand-ins/research";
import { startWebSite } from "@/tests/stand-ins/web-site";
import { forgetRhythm } from "@/tests/support/rhythm";
import { startServer } from "@/tests/support/server";
import { axeFindings } from "./axe";

/** The chat, by what a person sees in it. */
export function chatOn(page) {
  const chat = {
    box: page.getByRole("textbox", { name: "Message" }),
    questions: page.getByRole("article", { name: "You" }),
    answers: page.getByRole("article", { name: "Answer" }),
    button: (name) => page.getByRole("button", { name, exact: true }),
    async say(text) {
      await chat.box.fill(text);
      await chat.button("Send").click();
    },
  };
  return chat;
}

/** A promise for a stand-in to wait on, and the way to let it go. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** No axe finding, nothing wider than the screen, and no button too small for a thumb. */
export async function expectAccessible(page, onlyRules = undefined) {
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every((one) => one.playState !== "running" || one.effect.getTiming().iterations > 1),
  );
  expect(await axeFindings(page, onlyRules)).toEqual([]);
  const misfits = await page.locator("button, select, textarea, input, nav a").evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { width, height, right } = control.getBoundingClientRect();
        return width > 0 && (width < 43.5 || height < 43.5 || right > innerWidth);
      })
      .map((control) => control.outerHTML),
  );
  expect(misfits).toEqual([]);
}

/** Each test has a cold cache, and prefetching every link in view would be most of the server's work. */
function prefetchOnlyWhenPointedAt() {
  const { observe } = IntersectionObserver.prototype;
  IntersectionObserver.prototype.observe = function (element) {
    if (element.tagName !== "A") observe.call(this, element);
  };
}

/** One server for each worker, with a stand-in as slot a, and a page that is signed in as its owner. */
export const test = base.extend({
  world: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const model = await startModel();
      const site = await startWebSite((_request, response) => response.end("The site is up"));
      const sites = await startResearchSites(Date.now);
      const mcp = await startMcpServer();
      const google = await startGoogleApps();
      const github = await startWholeGitHub();
      const telegram = await startTelegram();
      // The heartbeat searches at the same root, without a token.
      const search = ({ path, query }) => fetch(`${sites.url}${path}?${query}`);
      github.fail(/^GET \/search\/repositories/, search, Infinity);
      const hosts = [site, sites, mcp, google, github].map(({ host }) => host).join();
      const env = {
        ...model.env,
        ...sites.env,
        ...google.env,
        ...github.env,
        ...telegram.rootEnv,
        A0P_ALLOW_HOSTS: hosts,
      };
      const server = await startServer({ env });
      await use({ model, site, sites, mcp, google, github, telegram, server });
      await Promise.all([
        server.stop(),
        model.stop(),
        site.close(),
        sites.close(),
        mcp.close(),
        google.close(),
        github.close(),
        telegram.close(),
      ]);
    },
    { scope: "worker" },
  ],
  baseURL: ({ world }, use) => use(world.server.url),
  extraHTTPHeaders: ({ world }, use) => use({ authorization: `Bearer ${world.server.ownerToken}` }),
  serviceWorkers: "block",
  page: async ({ page }, use) => {
    await page.addInitScript(prefetchOnlyWhenPointedAt);
    const refused = [];
    page.on(
      "console",
      (message) =>
        /Content Security Policy/.test(message.text()) &&
        message.location().url !== "about:srcdoc" &&
        refused.push(message.text()),
    );
    await use(page);
    expect(refused).toEqual([]);
  },
  model: async ({ world }, use) => {
    await forgetRhythm(world.server);
    await use(Object.assign(world.model, { script: () => "Hello.", requests: [] }));
  },
  chat: async ({ page, model: _reset }, use) => {
    const crashes = [];
    page.on("pageerror", (error) => crashes.push(error.message));
    await use(chatOn(page));
    expect(crashes).toEqual([]);
  },
});
