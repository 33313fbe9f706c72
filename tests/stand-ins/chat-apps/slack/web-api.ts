import { slackManifest } from "@/engine/surfaces/slack-manifest";
import { slackMethods } from "./methods";
import { broken, readContent, slackError } from "./rules";

export const MANIFEST = JSON.parse(slackManifest({ mode: "connect" }));

/** The app is installed from a0p's own manifest, so a scope that is missing there shows. */
const scopesOf = (method: string, channel = "") =>
  ({
    "users.info": ["users:read"],
    "conversations.open": ["im:write"],
    "conversations.info": [channel.startsWith("D") ? "im:read" : "channels:read"],
    "conversations.history": [channel.startsWith("D") ? "im:history" : "channels:history"],
    "conversations.replies": [channel.startsWith("D") ? "im:history" : "channels:history"],
    "files.info": ["files:read"],
    "auth.test": [],
  })[method] ?? [`${method.split(".")[0]}:write`];

const JSON_FIELDS = ["blocks", "files", "unfurl_links", "unfurl_media", "link_names"];
const readForm = (body: Buffer) =>
  Object.fromEntries(
    [...new URLSearchParams(body.toString())].map(([name, value]) => [
      name,
      JSON_FIELDS.includes(name) ? JSON.parse(value) : value,
    ]),
  );

/** All that Slack answers over HTTP. */
export function slackWebApi(workspace, { onPost, socketUrl }) {
  const { methods, post } = slackMethods(workspace, onPost);
  const bears = (headers, token) => headers.authorization === `Bearer ${workspace.values[token]}`;

  async function callMethod(method, { headers, body }) {
    const opens = method === "apps.connections.open";
    if (!bears(headers, opens ? "appToken" : "botToken")) throw slackError("invalid_auth");
    if (workspace.revoked) throw slackError("token_revoked");
    if (opens) return { ok: true, url: socketUrl() };
    if (!methods[method]) throw broken(workspace, "unknown_method", method);
    const sent = readForm(body);
    const needed = scopesOf(method, sent.channel).find(
      (one) => !MANIFEST.oauth_config.scopes.bot.includes(one),
    );
    if (needed) throw broken(workspace, "missing_scope", needed);
    return { ok: true, ...(await methods[method](sent)) };
  }

  /** A response_url works five times, within half an hour. */
  async function respond(id, { headers, body }) {
    const ticket = workspace.tickets.get(id);
    if (headers.authorization) workspace.violations.push("A token was sent to a response_url");
    if (!ticket || ticket.uses++ >= 5) return new Response("expired_url", { status: 404 });
    const sent = JSON.parse(body);
    const content = readContent(workspace, sent);
    if (sent.response_type === "in_channel") workspace.violations.push("A private answer was shown to all");
    if (ticket.told && sent.replace_original !== false)
      workspace.violations.push("The answer to a press took the place of its message");
    if (ticket.told) ticket.told(content.shown.text);
    else
      await post(ticket.channel, sent.thread_ts, { ...content, ephemeral: ticket.user }).catch((error) => {
        // Here an error has a status of its own.
        if (error.response?.ok) error.response = new Response("channel_not_found", { status: 404 });
        throw error;
      });
    return new Response("ok");
  }

  function download(id, { headers }) {
    const signIn = () => Response.redirect(`${workspace.url}/sign-in`);
    return bears(headers, "botToken") && !workspace.revoked
      ? new Response(workspace.files.get(id).bytes)
      : signIn();
  }

  function upload(id, { body }) {
    workspace.files.get(id).bytes = body;
    return new Response(`OK - ${body.length}`);
  }

  return async (call) => {
    const [, kind, name] = call.url.pathname.split("/");
    const route = { api: callMethod, respond, files: download, upload }[kind];
    return route ? route(name, call) : new Response("<h1>Sign in</h1>");
  };
}
