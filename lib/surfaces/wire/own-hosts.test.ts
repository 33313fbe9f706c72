import { expect, test } from "vitest";
import { discordHosts } from "../discord/api";
import { slackHosts } from "../slack/api";
import { isOwn } from "./own-hosts";

const HOSTS = {
  slack: slackHosts({}),
  discord: discordHosts({}),
  other: slackHosts({ apiRoot: "http://chat.test:81" }),
};

test.each([
  ["slack", "https://files.slack.com/files-pri/T1-F1/a.png", true],
  ["slack", "https://hooks.slack.com/commands/T1/2/x", true],
  ["slack", "wss://wss-primary.slack.com/link/?ticket=1", true],
  ["slack", "http://files.slack.com/a", false],
  ["slack", "https://notslack.com/a", false],
  ["slack", "https://files.slack.com.example/a", false],
  ["slack", "https://files.slack.com@example.com/a", false],
  ["slack", "", false],
  ["discord", "wss://gateway-us-east1-b.discord.gg", true],
  ["discord", "https://cdn.discordapp.com/attachments/1/2/a.png?hm=1", true],
  ["discord", "https://files.slack.com/a", false],
  ["other", "ws://chat.test:81/link", true],
  ["other", "http://chat.test:82/a", false],
  ["other", "https://files.slack.com/a", false],
])("for %s, %s is its own: %s", (app, address, expected) => {
  expect(isOwn(HOSTS[app], address)).toBe(expected);
});
