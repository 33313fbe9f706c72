import type { ChatApp } from "../bot";

const GIGABYTE = 1024 ** 3;

export const slack: ChatApp = {
  fields: [
    {
      name: "botToken",
      label: "Bot User OAuth Token",
      env: "SLACK_BOT_TOKEN",
      modes: ["connect", "webhook"],
      shape: { pattern: /^xoxb-[\w-]+$/, words: "begin with xoxb-" },
    },
    {
      name: "appToken",
      label: "App-Level Token",
      env: "SLACK_APP_TOKEN",
      modes: ["connect"],
      shape: { pattern: /^xapp-[\w-]+$/, words: "begin with xapp-" },
    },
    {
      name: "signingSecret",
      label: "Signing Secret",
      env: "SLACK_SIGNING_SECRET",
      modes: ["webhook"],
      shape: {
        pattern: /^(?!xox|xapp)\w+$/,
        words: "be letters and digits, as shown under Basic Information",
      },
    },
  ],
  apiRootEnv: "SLACK_API_ROOT",
  pace: () => ({ burst: 3, everyMs: 1200 }),
  fileBytes: { down: GIGABYTE, up: GIGABYTE },
  open: async (setup) => (await import("./open-slack")).openSlack(setup),
};
