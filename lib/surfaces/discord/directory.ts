import { type APIApplication, type APIGuild, type APIUser, ChannelType, Routes } from "discord-api-types/v10";
import type { Room } from "@/engine/surfaces/room";
import { despite } from "../wire/faults";
import { remembered } from "../wire/remembered";
import type { AskDiscord } from "./api";

interface Channel {
  id: string;
  type: ChannelType;
  name?: string | null;
  parent_id?: string | null;
  guild_id?: string;
}

const THREADS: number[] = [
  ChannelType.AnnouncementThread,
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
];
export const isThread = (channelType: number) => THREADS.includes(channelType);

const named = ({ id, name }: Pick<Channel, "id" | "name">) => ({ id, name: name ?? id });

/** What Discord is asked only now and then. */
export function discordDirectory(ask: AskDiscord) {
  const channelOf = remembered((id) => ask<Channel>((rest) => rest.get(Routes.channel(id))));
  const serverOf = remembered((id) => ask<APIGuild>((rest) => rest.get(Routes.guild(id))));
  const application = remembered(() => ask<APIApplication>((rest) => rest.get(Routes.currentApplication())));
  const own = remembered(() => ask<APIUser>((rest) => rest.get(Routes.user())));

  async function categoryOf({ parent_id, guild_id }: Channel) {
    if (!parent_id) return guild_id ? named(await serverOf(guild_id)) : undefined;
    // The bot may see a channel and not its category.
    return named((await channelOf(parent_id).catch(despite("refused"))) ?? { id: parent_id });
  }

  return {
    application: () => application(""),
    ownId: async () => (await own("")).id,
    /** Discord makes one for a bot in each server, with the bot's name. */
    roleOf: async (botId: string, server: string) =>
      (await serverOf(server)).roles.find(({ tags }) => tags?.bot_id === botId)?.id,
    isDirect: async (chat: string) =>
      (await channelOf(chat).catch(despite("refused")))?.type === ChannelType.DM,
    async roomOf(chat: string): Promise<Room> {
      const here = await channelOf(chat);
      const channel = isThread(here.type) && here.parent_id ? await channelOf(here.parent_id) : here;
      return {
        surface: "discord",
        category: await categoryOf(channel),
        channel: named(channel),
        thread: channel === here ? undefined : named(here),
      };
    },
  };
}
export type Directory = ReturnType<typeof discordDirectory>;
