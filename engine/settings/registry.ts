import { z } from "zod";
import { BANDIT_SETTINGS } from "./bandit";
import { BILLING_SETTINGS } from "./billing";
import { CHAT_APP_SETTINGS } from "./chat-apps";
import { CODE_SETTINGS } from "./code";
import { COMMAND_SETTINGS } from "./commands";
import { CUSTOM_TOOL_SETTINGS } from "./custom-tools";

import { EDCM_SETTINGS } from "./edcm";
import { HEARTBEAT_SETTINGS } from "./heartbeat";
import { choice, longText, type NameKind, nameList, toggle, wholeNumber } from "./kinds";
import { LOG_SETTINGS } from "./logs";
import { MEMBER_SETTINGS } from "./members";
import { NOTIFICATION_SETTINGS } from "./notifications";
import { RECALL_SETTINGS } from "./recall";
import { ROUTING_SETTINGS } from "./routing";
import { SEED_SETTINGS } from "./seeds";
import { SKILL_SETTINGS } from "./skills";
import { SPENDING_SETTINGS } from "./spending";
import { SYNTHESIS_SETTINGS } from "./synthesis";
import { TRAIT_SETTINGS } from "./traits";
import { TRIAD_SETTINGS } from "./triad";

/** Everything a user can tune. An entry here is validated, stored, listed and given a control. */
export const SETTINGS = {
  ...SPENDING_SETTINGS,
  ...BILLING_SETTINGS,
  ...ROUTING_SETTINGS,
  instructions: longText({
    label: "Your instructions",
    help: "What the agent should always know or do. It is given these words, unchanged, in every conversation.",
    maxChars: 4000,
  }),
  toolRounds: wholeNumber({
    label: "Tool rounds in a turn",
    help: "After this many rounds of tool calls the agent must answer in words, and offers to continue.",
    min: 1,
    max: 50,
    default: 8,
    unit: "rounds",
  }),
  subAgents: wholeNumber({
    label: "Sub-agents in a turn",
    help: "How many parts of a task the agent may hand to sub-agents, which spend from the same budget. 0 turns them off.",
    min: 0,
    max: 50,
    default: 12,
    unit: "sub-agents",
  }),
  answerTokens: wholeNumber({
    label: "Longest answer",
    help: "The most that one model call may write. It is also held to a quarter of the model's window.",
    min: 256,
    max: 128_000,
    default: 8192,
    unit: "tokens",
  }),
  commandSeconds: wholeNumber({
    label: "Time for a command",
    help: "A command that runs longer is ended.",
    min: 1,
    max: 3600,
    default: 60,
    unit: "seconds",
  }),
  workspaceWrites: choice({
    label: "Changes to your workspace",
    help: "Whether the agent may write files and run commands in your workspace.",
    options: { allow: "Allow", ask: "Ask every time", never: "Never" },
    default: "allow",
  }),
  workspaceMegabytes: wholeNumber({
    ownerOnly: true,
    label: "Space for each user's files",
    help: "What a workspace and its bin may hold together. Past it, files can be read and deleted, and not added.",
    min: 1,
    max: 10_000_000,
    default: 5120,
    unit: "MB",
  }),
  whenBusy: choice({
    label: "A message sent while the agent works",
    help: "Steering changes the agent's course at its next step. Waiting lets it finish first.",
    options: { steer: "Steers it", wait: "Waits its turn" },
    default: "steer",
  }),
  protectedTools: nameList({
    label: "Tools whose output is kept",
    help: "When a conversation outgrows the model's window, old tool output is pruned first. These tools' output is not.",
    of: "tools",
    most: 50,
  }),
  autoTitles: toggle({
    label: "Name conversations",
    help: "One short model call names a conversation after its first answer. Off: your first words name it.",
    default: true,
  }),
  ...CODE_SETTINGS,
  ...COMMAND_SETTINGS,
  ...RECALL_SETTINGS,
  ...SEED_SETTINGS,
  ...SKILL_SETTINGS,
  ...TRAIT_SETTINGS,
  ...EDCM_SETTINGS,
  ...BANDIT_SETTINGS,
  ...TRIAD_SETTINGS,
  ...SYNTHESIS_SETTINGS,
  ...HEARTBEAT_SETTINGS,
  ...LOG_SETTINGS,
  ...NOTIFICATION_SETTINGS,
  ...CHAT_APP_SETTINGS,
  ...CUSTOM_TOOL_SETTINGS,
  ...MEMBER_SETTINGS,
};

export type SettingName = keyof typeof SETTINGS;
export type Settings = { [Name in SettingName]: z.infer<(typeof SETTINGS)[Name]["schema"]> };

/** By name, with the words for each. */
type Options = Record<string, string>;
type Shown<T> = T extends { of: string }
  ? Omit<T, "schema"> & { options: Options }
  : T extends unknown
    ? Omit<T, "schema">
    : never;
export type SettingView = Shown<(typeof SETTINGS)[SettingName]> & {
  name: SettingName;
  value: Settings[SettingName];
};

const NAMES = Object.keys(SETTINGS) as SettingName[];

export const settingsPatch = z.strictObject(
  Object.fromEntries(NAMES.map((name) => [name, SETTINGS[name].schema.optional()])),
) as z.ZodType<Partial<Settings>, Partial<Settings>>;

/** Stored values over the defaults. One that is no longer in range gives way to the default. */
export function resolveSettings(own: Record<string, unknown>, owners = own): Settings {
  const settings: Record<string, unknown> = {};
  for (const name of NAMES) {
    const { schema, ownerOnly, default: fallback } = SETTINGS[name];
    const stored = ownerOnly ? owners : own;
    settings[name] = (name in stored ? schema.safeParse(stored[name]).data : undefined) ?? fallback;
  }
  return settings as Settings;
}

export function describeSettings(settings: Settings, options: Record<NameKind, Options>): SettingView[] {
  return NAMES.map((name) => {
    const { schema: _schema, ...spec } = SETTINGS[name];
    const view = { name, value: settings[name] };
    if (!("of" in spec)) return { ...view, ...spec };
    return { ...view, ...spec, options: { ...("further" in spec && spec.further), ...options[spec.of] } };
  });
}
