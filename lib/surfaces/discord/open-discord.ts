import { type APIDMChannel, type APIUser, PermissionFlagsBits, Routes } from "discord-api-types/v10";
import type { Bot, BotSetup } from "../bot";
import { downloadOwn } from "../wire/own-hosts";
import { discordWebhook } from "./answer-webhook";
import { discordApi, discordHosts } from "./api";
import { discordDirectory } from "./directory";
import { discordHistory } from "./history";
import { discordListener } from "./listen";
import { discordSpeech } from "./speak";

const { ViewChannel, SendMessages, SendMessagesInThreads, AttachFiles, ReadMessageHistory } =
  PermissionFlagsBits;
const PERMISSIONS = ViewChannel | SendMessages | SendMessagesInThreads | AttachFiles | ReadMessageHistory;

export function openDiscord(setup: BotSetup): Bot {
  const ask = discordApi(setup);
  const directory = discordDirectory(ask);
  return {
    ...discordSpeech(ask, directory),
    ...discordHistory(ask, directory),
    listen: discordListener(setup, ask, directory),
    answerWebhook: discordWebhook(directory),
    describeRoom: ({ place }) => directory.roomOf(place.chat),
    /** The address is signed, and needs no token. */
    download: ({ ref }) => downloadOwn(discordHosts(setup), ref),

    async identify() {
      const { id, username } = await ask<APIUser>((rest) => rest.get(Routes.user()));
      const application = await directory.application();
      return {
        id,
        name: username,
        chatUrl: `https://discord.com/users/${id}`,
        inviteUrl: `https://discord.com/oauth2/authorize?client_id=${application.id}&scope=bot+applications.commands&permissions=${PERMISSIONS}`,
      };
    },
    async directChat(recipient_id) {
      return (await ask<APIDMChannel>((rest) => rest.post(Routes.userChannels(), { body: { recipient_id } })))
        .id;
    },
  };
}
