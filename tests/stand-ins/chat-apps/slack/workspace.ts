import { randomBytes } from "node:crypto";
import { createFailures } from "../common/failures";

export const TEAM = { id: "T0HOME", name: "Home" };
export const BOT = { id: "U0BOT", name: "a0p", botId: "B0BOT" };

/** What the stand-in for Slack knows. */
export function createWorkspace() {
  const secret = () => randomBytes(16).toString("hex");
  const violations: string[] = [];
  const began = Math.floor(Date.now() / 1000);
  let count = 0;
  const workspace = {
    values: { botToken: `xoxb-1-${secret()}`, appToken: `xapp-1-${secret()}`, signingSecret: secret() },
    url: "",
    revoked: false,
    violations,
    failures: createFailures(violations),
    users: new Map([[BOT.id, BOT]]),
    /** Each has its `messages`, oldest first. The bot's own have `shown`. */
    channels: new Map(),
    /** The `ts` of those that a test made as chats of their own. */
    threads: new Set(),
    files: new Map(),
    /** What each response_url answers. */
    tickets: new Map(),
    reactions: [],
    newId: (letter: string) => `${letter}${String(++count).padStart(8, "0")}`,
    newTs: () => `${began}.${String(++count).padStart(6, "0")}`,
    newChannel(letter: string, fields: object) {
      const channel = { id: workspace.newId(letter), messages: [], ...fields };
      workspace.channels.set(channel.id, channel);
      return channel;
    },
    newFile(fields: object) {
      const file = { id: workspace.newId("F"), ...fields };
      workspace.files.set(file.id, file);
      return file;
    },
  };
  return workspace;
}

/** A message as Slack's API gives it. */
export const onTheWire = ({ shown: _shown, values: _values, ephemeral: _ephemeral, ...message }) => ({
  type: "message",
  ...message,
});
