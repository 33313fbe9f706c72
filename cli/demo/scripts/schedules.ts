import { quoted, type Script } from "./script";

/** It looks its tool up, calls it once the user has agreed, and quotes the result. */
function settingUp(
  title: string,
  matches: RegExp,
  name: string,
  input: (request: string, site: string) => Record<string, unknown>,
): Script {
  return {
    title,
    matches,
    rounds: [
      () => ({
        text: "I'll look up the tool for that.",
        calls: [{ name: "find_tools", input: { query: name } }],
      }),
      (_results, site, request) => ({
        text: "This needs your word first.",
        calls: [{ name, input: input(request, site) }],
      }),
      (results) => ({
        text: `${quoted(results.at(-1) ?? "")}\n\nSee [Schedules](/schedules). What comes of it arrives in your [inbox](/inbox).`,
      }),
    ],
  };
}

const REMINDER = /^remind me in (\d{1,4}) minutes?(?: to (.{1,200}))?/i;

const reminder = settingUp("A reminder", REMINDER, "set_reminder", (request) => {
  const [, minutes, text = "Time is up"] = REMINDER.exec(request) ?? [];
  return { text, inMinutes: Number(minutes) };
});

const weekdays = settingUp("The weather, on weekdays", /^every weekday at 8/i, "create_schedule", () => ({
  name: "Lisbon's weather",
  task: "Search the web for today's weather in Lisbon and cite your source",
  cron: "0 8 * * 1-5",
  tools: ["web_search", "fetch_url"],
}));

const watch = settingUp(
  "A page to watch",
  /^tell me when .*page changes/i,
  "watch_page",
  (_request, site) => ({
    name: "The demo's website",
    url: `http://${site}/`,
  }),
);

const webhook = settingUp("A webhook", /^give me a webhook/i, "create_webhook", () => ({
  name: "My webhook",
}));

const briefing: Script = {
  title: "Your briefing",
  matches: /^Write my daily briefing/,
  rounds: [
    (_results, _site, request) => ({
      text: `A real model would put this in its own words:\n\n${/^(`{3,})\n(.*)\n\1$/ms.exec(request)?.[2]}`,
    }),
  ],
};

export const scheduleScripts = [briefing, reminder, weekdays, watch, webhook];
