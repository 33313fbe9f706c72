import type { KnownBlock } from "@slack/web-api";
import { LRUCache } from "lru-cache";
import { SurfaceFault } from "@/engine/surfaces/fault";
import { escapeAngles } from "@/engine/surfaces/format/dialects";
import type { Outgoing, Place } from "@/engine/surfaces/message";
import { clipLine } from "@/engine/text/clip";
import type { Bot } from "../bot";
import { despite, isFault } from "../wire/faults";
import { fetchOwn, type OwnHosts } from "../wire/own-hosts";
import type { AskSlack } from "./api";

const AT_WORK = "eyes";
/** Past this an edit is refused. A section holds 3,000 characters of any size, and the text is then only its preview. */
const TEXT_BYTES = 4000;
const PREVIEW_CHARS = 300;
const NO_PREVIEWS = { unfurl_links: false, unfurl_media: false } as const;

function contentOf({ text: given, plain, buttons = [] }: Outgoing) {
  const text = given.replace(/<([!@][^<>]*)>/g, "&lt;$1&gt;");
  // Without `verbatim`, Slack would make a mention of a plain "@channel".
  const section: KnownBlock = {
    type: "section",
    text: { type: "mrkdwn", text, verbatim: true },
    expand: true,
  };
  const actions: KnownBlock = {
    type: "actions",
    elements: buttons.map(({ label, data, style }, index) => ({
      type: "button",
      action_id: `press_${index}`,
      text: { type: "plain_text", text: label },
      value: data,
      style,
    })),
  };
  const fits = Buffer.byteLength(text) <= TEXT_BYTES;
  const blocks = buttons.length > 0 ? [section, actions] : fits ? [] : [section];
  // An edit keeps the old blocks unless it is given none, and parses its text otherwise than a post does.
  return {
    text: fits ? text : escapeAngles(clipLine(plain, PREVIEW_CHARS)),
    blocks,
    parse: "none",
    link_names: false,
  } as const;
}
type Content = ReturnType<typeof contentOf>;

type Speech = Pick<Bot, "send" | "edit" | "remove" | "showTyping" | "answerPress">;

export function slackSpeech(ask: AskSlack, hosts: OwnHosts): Speech {
  const marked = new LRUCache<string, true>({ max: 1000 });

  async function post({ chat, thread }: Place, content: Content): Promise<string> {
    const { ts } = await ask((web) =>
      web.chat.postMessage({ channel: chat, thread_ts: thread, ...content, ...NO_PREVIEWS }),
    );
    if (!ts) throw new SurfaceFault("passing", "Slack did not say whether it posted the message.");
    return ts;
  }

  /** A ticket is a response_url, or for a command that came in a mention, its sender's id. */
  async function whisper({ chat, thread }: Place, ticket: string, content: Content): Promise<void> {
    const message = { thread_ts: thread, ...content, ...NO_PREVIEWS };
    if (/^\w+$/.test(ticket)) {
      await ask((web) => web.chat.postEphemeral({ channel: chat, user: ticket, ...message }));
      return;
    }
    const response = await fetchOwn(hosts, ticket, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ ...message, response_type: "ephemeral", replace_original: false }),
    });
    await response.text().catch(() => {});
  }

  async function say(place: Place, content: Content): Promise<string> {
    if (!place.ticket) return post(place, content);
    try {
      await whisper(place, place.ticket, content);
      return "ephemeral";
    } catch (error) {
      if (!isFault(error, "refused")) throw error;
      if (place.chat.startsWith("D")) return post(place, content);
      throw new SurfaceFault("refused", "Slack no longer lets a0p answer this to its sender alone.");
    }
  }

  return {
    send: (place, message) => say(place, contentOf(message)),
    async answerPress(place, text) {
      await say(place, contentOf({ text: escapeAngles(text), plain: text }));
    },
    async edit({ chat }, ts, message) {
      await ask((web) => web.chat.update({ channel: chat, ts, ...contentOf(message), ...NO_PREVIEWS }));
    },
    async remove({ chat }, ts) {
      await ask((web) => web.chat.delete({ channel: chat, ts })).catch(despite("gone"));
    },
    /** A bot cannot type in Slack, so it puts a reaction on the message that it is working on. */
    async showTyping({ chat, replyTo }, on) {
      const key = `${chat}:${replyTo}`;
      if (!replyTo || (on && marked.has(key))) return;
      const reaction = { channel: chat, timestamp: replyTo, name: AT_WORK };
      marked.set(key, on || undefined);
      await ask((web) => (on ? web.reactions.add(reaction) : web.reactions.remove(reaction)))
        .catch(despite("refused"))
        .catch(despite("gone"));
    },
  };
}
