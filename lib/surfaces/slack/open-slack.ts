import { SurfaceFault } from "@/engine/surfaces/fault";
import type { Bot, BotSetup } from "../bot";
import { despite } from "../wire/faults";
import { remembered } from "../wire/remembered";
import { answerWebhook } from "./answer-webhook";
import { slackApi, slackHosts } from "./api";
import { slackDirectory } from "./directory";
import { slackFiles } from "./files";
import { slackHistory } from "./history";
import { listen } from "./listen";
import { slackSpeech } from "./speak";

/** A thread has no name in Slack, but its id is the time at which it began. */
const nameThread = (ts: string) =>
  `Thread of ${new Date(Number(ts) * 1000).toJSON()?.slice(0, 16).replace("T", " ")} UTC`;

export function openSlack(setup: BotSetup): Bot {
  const ask = slackApi(setup);
  const directory = slackDirectory(setup);
  const installation = remembered(() => ask((web) => web.auth.test()));
  const channelName = remembered(async (channel) => {
    // A command also comes from chats that the bot may not look into.
    if (channel.startsWith("D")) return undefined;
    return (await ask((web) => web.conversations.info({ channel })).catch(despite("refused")))?.channel?.name;
  });

  return {
    ...slackSpeech(ask, slackHosts(setup)),
    ...slackFiles(ask, setup),
    ...slackHistory(ask, directory, async () => (await installation("")).user_id),
    listen: (self, line, signal) => listen(setup, { self, ...directory }, line, signal),
    answerWebhook: (self, call, ears) =>
      answerWebhook(setup.values.signingSecret, call, { self, ...directory }, ears),

    async identify() {
      const { user_id: id, user, team_id, bot_id } = await ask((web) => web.auth.test());
      if (!id || !bot_id)
        throw new SurfaceFault("unusable", "That token is not a bot's. Copy the Bot User OAuth Token.");
      return {
        id,
        name: user ?? id,
        chatUrl: `https://slack.com/app_redirect?team=${team_id}&channel=${id}`,
      };
    },
    async tryValues() {
      if (setup.mode === "connect")
        await slackApi(setup, { token: "appToken" })((web) => web.apps.connections.open());
    },
    async directChat(users) {
      const { channel } = await ask((web) => web.conversations.open({ users }));
      if (!channel?.id) throw new SurfaceFault("refused", "Slack opened no chat with that account.");
      return channel.id;
    },
    async describeRoom({ place: { chat, thread } }) {
      const [{ team_id, team }, name] = await Promise.all([installation(""), channelName(chat)]);
      return {
        surface: "slack",
        category: team_id ? { id: team_id, name: team ?? team_id } : undefined,
        channel: { id: chat, name: name ?? chat },
        thread: thread ? { id: thread, name: nameThread(thread) } : undefined,
      };
    },
  };
}
