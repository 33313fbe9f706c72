import { DiscordAPIError, HTTPError, RateLimitError, REST, type RESTOptions } from "@discordjs/rest";
import { SurfaceFault } from "@/engine/surfaces/fault";
import type { BotSetup } from "../bot";
import { slowDown, statusFault, unreachable } from "../wire/faults";
import { fetchWithin } from "../wire/fetch-within";
import { CALL_MS, type OwnHosts, TRANSFER_MS } from "../wire/own-hosts";

export const discordHosts = ({ apiRoot }: BotSetup): OwnHosts => ({
  app: "Discord",
  names: /\.(discord\.gg|discordapp\.com|discordapp\.net)$/,
  apiRoot,
});

export const badToken = () =>
  new SurfaceFault(
    "unusable",
    "Discord does not accept the bot token. Reset it on the Bot page, and save the new one.",
  );

const [UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK, LAPSED_WEBHOOK] = [10008, 10015, 50027];

const REFUSALS: Record<string, string> = {
  10003: "That channel has been deleted.",
  50001: "The bot may not see that channel. Give it View Channel there.",
  50007:
    "That account takes no direct messages from the bot. It has blocked the bot, or shares no server with it.",
  50013:
    "The bot lacks a permission in that channel. Invite it again with its link, or mend the channel's permissions.",
  50083: "That thread is archived.",
  160005: "That thread is locked.",
};

function faultOf(error: unknown): SurfaceFault {
  if (error instanceof RateLimitError)
    return slowDown("Discord", Math.max(error.retryAfter, error.timeToReset));
  if (error instanceof HTTPError) return statusFault("Discord", error.status);
  if (!(error instanceof DiscordAPIError)) return unreachable("Discord", error);
  const { code, status } = error;
  if (code === UNKNOWN_MESSAGE) return new SurfaceFault("gone", "That message has been deleted.");
  if (code === UNKNOWN_WEBHOOK) return new SurfaceFault("gone", "Discord does not know that command.");
  if (status === 401 && code !== LAPSED_WEBHOOK) return badToken();
  if (status === 413 || !code) return statusFault("Discord", status);
  return new SurfaceFault("refused", REFUSALS[code] ?? `Discord refused the call (error ${code}).`);
}

/** The SDK's own limit ends with the headers. This one covers the reply, and gives an upload longer. */
const makeRequest = ((url: string, init: RequestInit) =>
  fetchWithin(init.body instanceof FormData ? TRANSFER_MS : CALL_MS, url, {
    ...init,
    redirect: "error",
  })) as unknown as RESTOptions["makeRequest"];

/** Makes one call of the REST API, once. */
export type AskDiscord = <Reply>(call: (rest: REST) => Promise<unknown>) => Promise<Reply>;

export function discordApi({ apiRoot, values }: BotSetup): AskDiscord {
  const rest = new REST({
    api: `${apiRoot ?? "https://discord.com"}/api`,
    makeRequest,
    timeout: TRANSFER_MS,
    retries: 0,
    // A bot is never closed, so their timers would outlive it.
    hashSweepInterval: 0,
    handlerSweepInterval: 0,
    // Half of Discord's 50, because its second and the SDK's need not begin together.
    globalRequestsPerSecond: 25,
    // It may sit out the rest of that second. Any other wait is the outbox's.
    rejectOnRateLimit: ({ global, retryAfter }) => !global || retryAfter > 1100,
  });
  return async <Reply>(call: (rest: REST) => Promise<unknown>) => {
    try {
      // The SDK forgets the token after a 401.
      return (await call(rest.setToken(values.token ?? ""))) as Reply;
    } catch (error) {
      throw faultOf(error);
    }
  };
}
