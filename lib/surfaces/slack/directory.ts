import type { BotSetup } from "../bot";
import { remembered } from "../wire/remembered";
import { slackApi } from "./api";

/** Slack wants its acknowledgement within 3 s, and these are asked before it. */
const LOOK_UP_MS = 1200;

/** What a payload leaves out. A look-up that fails does not keep a message from being heard. */
export interface Directory {
  nameOf(userId: string): Promise<string>;
  /** A command can also be typed in a direct chat between two people, whose id looks the same. */
  isDirect(chat: string, userId: string): Promise<boolean>;
}

export function slackDirectory(setup: BotSetup): Directory {
  const ask = slackApi(setup, { ms: LOOK_UP_MS });
  const userOf = remembered(async (user) => (await ask((web) => web.users.info({ user }))).user);
  const chatOf = remembered(async (users) => (await ask((web) => web.conversations.open({ users }))).channel);
  return {
    async nameOf(userId) {
      const user = await userOf(userId).catch(() => undefined);
      return user?.profile?.display_name || user?.real_name || user?.name || userId;
    },
    isDirect: async (chat, userId) =>
      chat.startsWith("D") && chat === (await chatOf(userId).catch(() => undefined))?.id,
  };
}
