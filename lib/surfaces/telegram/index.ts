import type { ChatApp } from "../bot";

const MEGABYTE = 1024 ** 2;

export const telegram: ChatApp = {
  fields: [
    {
      name: "token",
      label: "Bot token",
      env: "TELEGRAM_BOT_TOKEN",
      modes: ["connect", "webhook"],
      shape: { pattern: /^\d+:[\w-]+$/, words: "be digits, a colon and then letters, as BotFather gives it" },
    },
  ],
  apiRootEnv: "TELEGRAM_API_ROOT",
  // A group, whose id is negative, takes 20 messages a minute. Any other chat takes one a second.
  pace: ({ chat }) => ({ burst: 5, everyMs: chat.startsWith("-") ? 4_000 : 1_000 }),
  fileBytes: { down: 20 * MEGABYTE, up: 50 * MEGABYTE },
  open: async (setup) => (await import("./open-telegram")).openTelegram(setup),
};
