import { expect } from "@playwright/test";
import { YOU } from "@/cli/demo/google";
import { newCustomTool } from "../access/calls";
import { openChat, until } from "../support/chat";
import { chatGptConversation, importFile } from "../support/imports";
import { A0P, launch } from "../support/launcher";
import { apiAt } from "../support/server";
import { PASSWORD } from "../support/visitor";

export async function startDemo() {
  const demo = launch([...A0P, "demo"], { PORT: "0" });
  const url = await demo.ready();
  const setupUrl = /one-time link:\s+(\S+)/.exec(demo.output())[1];
  return { url, setupUrl, stop: () => demo.signal("SIGTERM") };
}

export async function signUp(page, demo) {
  await page.goto(demo.setupUrl);
  await page.getByLabel("Email").fill(YOU);
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "Message" })).toBeVisible();
}

const REQUESTS = [
  "Remember that I live in Lisbon",
  "I prefer short answers",
  "Propose a skill",
  "Set a goal",
  "Search the web for today's weather in Lisbon and cite your source",
  "WHY IS IT STILL BROKEN?!! This is useless!",
  "Use curl to check whether a website is up",
];

/** Uses the demo as a person would, and returns the addresses of the pages that need an id. */
export async function furnish(page, { url }) {
  const { token } = await page.evaluate(async () =>
    (await fetch("/api/tokens", { method: "POST", body: '{"name":"Laptop"}' })).json(),
  );
  const server = { api: apiAt(url, token) };
  async function send(path, json = undefined) {
    const response = await server.api(path, { json });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  await page.goto(`${url}/mail`);
  await page.getByRole("link", { name: "Connect Google" }).click();
  await page.getByRole("button", { name: "Connect Google" }).click();
  await page.getByRole("button", { name: YOU }).click();
  await page.waitForURL(/\/mail\b/);
  const firstLink = (start) =>
    page.locator(`main a[href^="${start}"]:not([href*=compose])`).first().getAttribute("href");
  const thread = await firstLink("/mail/");
  await page.goto(`${url}/drive`);
  const driveFile = await firstLink("/drive/");

  for (const request of REQUESTS) await openChat(server).say(request);
  const chat = openChat(server);
  const answer = await chat.say(
    "Write a script that prints the first 20 primes, run it, and show me the result",
  );
  const why = `/${chat.id}/why/${answer.id}`;
  const replay = await send(`/api/chat${why}/replays`, {});
  await until(async () => (await send(`/api/replays/${replay.id}`)).status === "done");

  await send("/api/files/write", { path: "garden/plan.md", content: "# Plan\n\nTomatoes in May.\n" });
  await send("/api/files/write", { path: "old.txt", content: "Old" });
  await send("/api/files/delete", { path: "old.txt" });
  await send("/api/terminal/exec", { command: "ls -l" });
  await send("/api/schedules", {
    name: "Door bell",
    trigger: { kind: "webhook" },
    action: { kind: "notify" },
  });
  const words = [
    { role: "user", text: "Plan a trip to Porto" },
    { role: "assistant", text: "Go by train, and stay two nights." },
  ];
  await importFile(server, "conversations.json", JSON.stringify([chatGptConversation("Porto", words)]));

  const made = async (path, json) => (await send(path, json)).id;
  const hub = { pattern: "fan_out", slots: ["a", "b"], prompt: "Tea or coffee?" };
  const [skill] = (await send("/api/skills")).skills;
  const automation = await made("/api/automation", { spec: "# Primes\n\n1. Print the first 20 primes" });
  return {
    send,
    chat: `/c/${chat.id}`,
    paths: [
      ...[`/c/${chat.id}`, `/c${why}`, `/c${why}/replays/${replay.id}`, thread, driveFile],
      `/hub/${await made("/api/hub/run", hub)}`,
      `/projects/${await made("/api/projects", { name: "Garden", instructions: "Use metric units." })}`,
      `/account/admin/${await made("/api/admin/users", { email: "member@example.com" })}`,
      ...[`/account/skills/${skill.id}`, `/account/skills/${skill.id}/edit`, `/automation/${automation}`],
      `/console/runs/${(await send("/api/runs")).runs[0].id}`,
      `/console/tools/custom/${await made("/api/custom-tools", newCustomTool)}`,
      `/console/tools/mcp/${await made("/api/mcp-servers", { name: "Notes", command: "true" })}`,
      `/console/transcripts/${(await send("/api/transcripts/sources", { displayName: "Old chats" })).slug}`,
    ],
  };
}
