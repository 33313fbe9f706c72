import {
  type Logger,
  LogLevel,
  WebAPIHTTPError,
  WebAPIPlatformError,
  WebAPIRateLimitedError,
  WebAPIRequestError,
  WebClient,
} from "@slack/web-api";
import { SurfaceFault } from "@/engine/surfaces/fault";
import type { BotSetup } from "../bot";
import { slowDown, statusFault, unreachable } from "../wire/faults";
import { fetchWithin } from "../wire/fetch-within";
import { CALL_MS, type OwnHosts } from "../wire/own-hosts";

export const slackHosts = ({ apiRoot }: BotSetup): OwnHosts => ({
  app: "Slack",
  names: /(^|\.)slack\.com$/,
  apiRoot,
});

const TOKENS = {
  botToken: "Slack does not accept the bot token. Copy it again from OAuth & Permissions.",
  appToken:
    "Slack does not accept the app-level token. Make one with connections:write under Basic Information.",
};
type TokenName = keyof typeof TOKENS;

const BAD_TOKEN =
  /^(invalid_auth|not_authed|token_revoked|token_expired|account_inactive|not_allowed_token_type)$/;
const PASSING = /^(internal_error|fatal_error|service_unavailable|request_timeout)$/;

const REFUSALS: Record<string, string> = {
  not_in_channel: "The bot is not in that channel. Invite it there.",
  channel_not_found: "That chat is gone, or the bot has not been invited to it.",
  is_archived: "That channel is archived.",
  messages_tab_disabled: "The app's Messages tab is off. Turn it on under App Home.",
  user_disabled: "That Slack account has been deactivated.",
  file_not_found: "That file has been deleted, or the bot may not see it.",
  file_deleted: "That file has been deleted.",
  storage_limit_reached: "The workspace has no room for more files.",
};

function platformFault({ data }: WebAPIPlatformError, token: TokenName): SurfaceFault {
  // The SDK puts a whole page here when the reply was not JSON.
  const code = /^\w{1,60}$/.test(data.error) ? data.error : "";
  if (!code || PASSING.test(code)) return new SurfaceFault("passing", "Slack failed to handle the call.");
  if (BAD_TOKEN.test(code) || (code === "missing_scope" && token === "appToken"))
    return new SurfaceFault("unusable", TOKENS[token]);
  if (code === "missing_scope") {
    const needed = "needed" in data ? `the scope ${data.needed}` : "a scope";
    return new SurfaceFault(
      "unusable",
      `The Slack app lacks ${needed}. Paste the manifest again, and reinstall it.`,
    );
  }
  if (/^rate_?limited$/.test(code))
    return slowDown("Slack", (data.response_metadata?.retryAfter ?? 1) * 1000);
  if (code === "message_not_found") return new SurfaceFault("gone", "That message has been deleted.");
  if (code === "file_upload_size_restricted") return statusFault("Slack", 413);
  return new SurfaceFault("refused", REFUSALS[code] ?? `Slack refused the call (${code}).`);
}

function faultOf(error: unknown, token: TokenName): SurfaceFault {
  if (error instanceof WebAPIPlatformError) return platformFault(error, token);
  if (error instanceof WebAPIRateLimitedError) return slowDown("Slack", error.retryAfter * 1000);
  if (error instanceof WebAPIHTTPError) return statusFault("Slack", error.statusCode);
  return unreachable("Slack", error instanceof WebAPIRequestError ? error.original : error);
}

const nothing = () => {};
const silent: Logger = {
  debug: nothing,
  info: nothing,
  warn: nothing,
  error: nothing,
  setLevel: nothing,
  setName: nothing,
  getLevel: () => LogLevel.ERROR,
};

/** Makes one call of the Web API, once. */
export type AskSlack = <Result>(call: (web: WebClient) => Promise<Result>) => Promise<Result>;

export function slackApi(
  setup: BotSetup,
  { token = "botToken", ms = CALL_MS, signal }: { token?: TokenName; ms?: number; signal?: AbortSignal } = {},
): AskSlack {
  const web = new WebClient(setup.values[token], {
    slackApiUrl: `${setup.apiRoot ?? "https://slack.com"}/api/`,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    logger: silent,
    fetch: (url, init) => fetchWithin(ms, url, { ...init, signal }),
  });
  return (call) =>
    call(web).catch((error) => {
      throw faultOf(error, token);
    });
}
