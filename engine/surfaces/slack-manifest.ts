import { type BotMode, COMMAND_ARGUMENTS, COMMANDS, type CommandName } from "./surface";

/** Slack keeps `/help` for itself, so this stands for it. It also takes the name of any other command. */
export const OWN_COMMAND = "/a0p";

const SCOPES = [
  "channels:history",
  "channels:read",
  "chat:write",
  "commands",
  "files:read",
  "files:write",
  "groups:history",
  "groups:read",
  "im:history",
  "im:write",
  "mpim:history",
  "mpim:read",
  "reactions:write",
  "users:read",
];

/** Without `app_mention`, which would bring each mention a second time. */
const EVENTS = ["message.channels", "message.groups", "message.im", "message.mpim"];

/** The JSON from which Slack creates the app. */
export function slackManifest({ mode, webhookUrl }: { mode: BotMode; webhookUrl?: string }): string {
  const url = mode === "webhook" ? webhookUrl : undefined;
  const manifest = {
    display_information: { name: "a0p", description: "Your own AI agent" },
    features: {
      app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
      bot_user: { display_name: "a0p", always_online: true },
      slash_commands: Object.entries(COMMANDS).map(([name, description]) => ({
        command: name === "help" ? OWN_COMMAND : `/${name}`,
        description,
        usage_hint: COMMAND_ARGUMENTS[name as CommandName],
        url,
      })),
    },
    oauth_config: { scopes: { bot: SCOPES } },
    settings: {
      event_subscriptions: { request_url: url, bot_events: EVENTS },
      interactivity: { is_enabled: true, request_url: url },
      socket_mode_enabled: mode === "connect",
      token_rotation_enabled: false,
    },
  };
  return JSON.stringify(manifest, null, 2);
}
