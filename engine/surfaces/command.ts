import { COMMANDS, type CommandName, SURFACE_LIMITS } from "./surface";

export interface Command {
  name: CommandName;
  words: string;
}

export const HELP = [
  "Write, or send a picture, a file or a voice note. In a group, mention me.",
  `Direct messages go on with the conversation that you last wrote in, here, in another app or on the web, for ${SURFACE_LIMITS.bridgeHours} hours.`,
  Object.entries(COMMANDS)
    .flatMap(([name, does]) => (name === "start" || name === "help" ? [] : `- /${name}: ${does}`))
    .join("\n"),
].join("\n\n");

const isCommand = (name: string): name is CommandName => Object.hasOwn(COMMANDS, name);

/** Any other text that begins with a slash is a message, since it may call a skill or be a path. */
export function readCommand(text: string): Command | undefined {
  const [, name = "", words = ""] = /^\/(\w+)(?:\s+(.*))?$/s.exec(text.trim()) ?? [];
  const lower = name.toLowerCase();
  return isCommand(lower) ? { name: lower, words } : undefined;
}
