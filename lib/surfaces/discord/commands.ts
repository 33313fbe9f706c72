import {
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPutAPIApplicationCommandsJSONBody,
} from "discord-api-types/v10";
import { COMMAND_ARGUMENTS, COMMANDS, type CommandName } from "@/engine/surfaces/surface";

/** Carries an ordinary message, which Discord sends to no webhook. */
export const ASK = "ask";

const { String: WORDS, Attachment: FILE } = ApplicationCommandOptionType;

/** Only where the bot itself is, since anywhere else it could not answer. */
const WHERE = {
  contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
  integration_types: [ApplicationIntegrationType.GuildInstall],
};

export const SLASH_COMMANDS: RESTPutAPIApplicationCommandsJSONBody = [
  {
    ...WHERE,
    name: ASK,
    description: "Say something to the agent",
    options: [
      { type: WORDS, name: "text", description: "Your message", required: true },
      { type: FILE, name: "file", description: "A file to go with it" },
    ],
  },
  ...Object.entries(COMMANDS).map(([name, description]) => {
    const argument = COMMAND_ARGUMENTS[name as CommandName];
    const options = argument
      ? [{ type: WORDS, name: argument, description: `The ${argument}` } as const]
      : [];
    return { ...WHERE, name, description, options };
  }),
];
