export const SURFACES = ["telegram", "slack", "discord"] as const;
/** A chat app through which people talk to the agent. */
export type Surface = (typeof SURFACES)[number];

export const SURFACE_NAMES: Record<Surface, string> = {
  telegram: "Telegram",
  slack: "Slack",
  discord: "Discord",
};

/** `connect`: a0p calls the app, which needs no public address. `webhook`: the app calls a0p. */
export const BOT_MODES = ["connect", "webhook"] as const;
export type BotMode = (typeof BOT_MODES)[number];

export const BOT_STATES = ["connecting", "connected", "failed"] as const;

export interface BotIdentity {
  id: string;
  name: string;
  /** Opens a chat with the bot. */
  chatUrl?: string;
  /** Adds the bot to a group or a server. */
  inviteUrl?: string;
}

export const SURFACE_LIMITS = {
  /** A conversation is continued for this long after its last activity. */
  bridgeHours: 4,
  /** Earlier messages of a thread that are given as context. */
  threadMessages: 20,
  linkCodeMinutes: 10,
  /** How long a message's id is known, so that a replay is noticed, and how long a failed delivery is shown. */
  keptDays: 30,
  /** How long a connection stands still after its holder has died. */
  leaseMs: 4000,
} as const;

/** Each with what the app's command menu says of it. */
export const COMMANDS = {
  start: "Link this account to a0p with a code",
  new: "Start a new conversation",
  stop: "Stop the answer in progress",
  model: "Show or change the model",
  budget: "Show what you have spent",
  help: "Show what the agent can do here",
  unlink: "Unlink this account from a0p",
} as const;
export type CommandName = keyof typeof COMMANDS;

/** The commands that take words after their name. */
export const COMMAND_ARGUMENTS: Partial<Record<CommandName, string>> = { start: "code", model: "slot" };
