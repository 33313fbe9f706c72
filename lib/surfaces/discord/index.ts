import type { ChatApp } from "../bot";

const MEBIBYTE = 1024 ** 2;

export const discord: ChatApp = {
  fields: [
    {
      name: "token",
      label: "Bot token",
      env: "DISCORD_BOT_TOKEN",
      modes: ["connect", "webhook"],
      shape: {
        pattern: /^[\w-]+\.[\w-]+\.[\w-]+$/,
        words: "be three parts with dots between, as the Bot page gives it",
      },
    },
  ],
  apiRootEnv: "DISCORD_API_ROOT",
  // No five seconds hold more than five calls.
  pace: () => ({ burst: 3, everyMs: 1700 }),
  fileBytes: { down: 500 * MEBIBYTE, up: 10 * MEBIBYTE },
  open: async (setup) => (await import("./open-discord")).openDiscord(setup),
};
