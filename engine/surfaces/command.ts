import { COMMANDS, type CommandName } from "./surface";

export interface Command {
  name: CommandName;
  words: string;
}

const isCommand = (name: string): name is CommandName => Object.hasOwn(COMMANDS, name);

/** Any other text that begins with a slash is a message, since it may call a skill or be a path. */
export function readCommand(text: string): Command | undefined {
  const [, name = "", words = ""] = /^\/(\w+)(?:\s+(.*))?$/s.exec(text.trim()) ?? [];
  const lower = name.toLowerCase();
  return isCommand(lower) ? { name: lower, words } : undefined;
}
