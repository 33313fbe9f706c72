import { type APIApplication, ApplicationFlags, GatewayIntentBits, Routes } from "discord-api-types/v10";
import { SurfaceFault } from "@/engine/surfaces/fault";
import type { Bot, BotSetup } from "../bot";
import { isFault } from "../wire/faults";
import { stayConnected, watchToken } from "../wire/stay-connected";
import type { AskDiscord } from "./api";
import { SLASH_COMMANDS } from "./commands";
import type { Directory } from "./directory";
import { discordGateway } from "./gateway";

const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
const MAY_READ_ALL = ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;

/** Asking for the privileged intent closes the connection, unless the owner has turned it on. */
const intentsOf = ({ flags }: APIApplication) =>
  Guilds | GuildMessages | DirectMessages | (flags & MAY_READ_ALL ? MessageContent : 0);

async function prepare({ mode, webhookUrl }: BotSetup, ask: AskDiscord, signal: AbortSignal) {
  const route = Routes.currentApplication();
  const application = await ask<APIApplication>((rest) => rest.get(route, { signal }));
  await ask((rest) => rest.put(Routes.applicationCommands(application.id), { body: SLASH_COMMANDS, signal }));
  // While it has an address, Discord sends no command or press over the gateway.
  const address = (mode === "webhook" && webhookUrl) || null;
  if ((application.interactions_endpoint_url || null) === address) return application;
  await ask((rest) => rest.patch(route, { body: { interactions_endpoint_url: address }, signal })).catch(
    (error) => {
      if (!address || !isFault(error, "refused")) throw error;
      throw new SurfaceFault(
        "unusable",
        "Discord could not verify the webhook. It must reach a0p's address over HTTPS.",
      );
    },
  );
  return application;
}

export const discordListener =
  (setup: BotSetup, ask: AskDiscord, directory: Directory): Bot["listen"] =>
  async (self, line, signal) => {
    const application = await prepare(setup, ask, signal).catch((error) => {
      if (!signal.aborted) throw error;
    });
    if (!application) return;
    if (setup.mode === "connect") {
      const intents = intentsOf(application);
      return stayConnected(
        line,
        signal,
        discordGateway({ setup, ask, reader: { botId: self.id, directory }, intents, line, signal }),
      );
    }
    await line.connected();
    await watchToken(signal, () => ask((rest) => rest.get(Routes.user())));
  };
