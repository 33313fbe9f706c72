import { CUT, Refusal } from "../common/loopback";
import { broken, rateLimited, readContent, slackError, spendTurn } from "./rules";
import { BOT, onTheWire, TEAM } from "./workspace";

/** Less than is asked for, as Slack may give, so that paging is needed. */
const PAGE = 15;

/** The Web API's methods. `onPost` is awaited for each new message of the bot's. */
export function slackMethods(workspace, onPost) {
  function channelOf(id) {
    if (!workspace.channels.has(id)) throw slackError("channel_not_found");
    return workspace.channels.get(id);
  }
  function messageOf(channel, ts) {
    const message = channelOf(channel).messages.find((one) => one.ts === ts && !one.ephemeral);
    if (!message) throw slackError("message_not_found");
    return message;
  }
  function page(messages, { cursor = "0" }, first = []) {
    const end = Number(cursor) + PAGE;
    return {
      messages: [...first, ...messages.slice(Number(cursor), end)].map(onTheWire),
      response_metadata: { next_cursor: end < messages.length ? String(end) : "" },
    };
  }

  async function post(channel, thread_ts, { shown, ...fields }) {
    const { how, waitMs } = workspace.failures.next(channel.id, thread_ts);
    if (how === "limit") throw rateLimited(waitMs);
    if (how === "down") throw new Refusal(new Response("<h1>Server error</h1>", { status: 500 }));
    if (how === "blocked") throw slackError("channel_not_found");
    if (!fields.ephemeral) spendTurn(workspace, channel);
    const ts = workspace.newTs();
    const message = { ts, thread_ts, user: BOT.id, bot_id: BOT.botId, text: shown.raw, ...fields };
    message.shown = { id: ts, edits: 0, ...shown };
    channel.messages.push(message);
    await onPost(channel, message);
    if (how === "lost") throw CUT;
    return { channel: channel.id, ts };
  }

  function react({ channel, timestamp, name }, on) {
    const { thread_ts } = messageOf(channel, timestamp);
    const standing = workspace.reactions.find((one) => one.on && one.ts === timestamp && one.name === name);
    if (Boolean(standing) === on) throw slackError(on ? "already_reacted" : "no_reaction");
    if (standing) standing.on = false;
    else workspace.reactions.push({ channel, ts: timestamp, thread_ts, name, on });
  }

  const methods = {
    "auth.test": () => ({
      user_id: BOT.id,
      user: BOT.name,
      bot_id: BOT.botId,
      team_id: TEAM.id,
      team: TEAM.name,
    }),
    "users.info"({ user }) {
      if (!workspace.users.has(user)) throw slackError("user_not_found");
      const { name } = workspace.users.get(user);
      return { user: { id: user, name: name.toLowerCase(), real_name: name, profile: { display_name: "" } } };
    },
    "conversations.open"({ users }) {
      if (!workspace.users.has(users)) throw slackError("user_not_found");
      return { channel: workspace.users.get(users).direct };
    },
    "conversations.info": ({ channel }) => ({ channel: { id: channel, name: channelOf(channel).name } }),
    "conversations.history"({ channel, oldest = "0", ...paging }) {
      const inChannel = ({ ts, thread_ts = ts, ephemeral }) => thread_ts === ts && ts > oldest && !ephemeral;
      return page(channelOf(channel).messages.filter(inChannel).reverse(), paging);
    },
    "conversations.replies"({ channel, ts, latest = "9", ...paging }) {
      const isReply = (one) => one.thread_ts === ts && one.ts !== ts && one.ts < latest && !one.ephemeral;
      return page(channelOf(channel).messages.filter(isReply), paging, [messageOf(channel, ts)]);
    },

    "chat.postMessage": (sent) => post(channelOf(sent.channel), sent.thread_ts, readContent(workspace, sent)),
    "chat.postEphemeral": (sent) =>
      post(channelOf(sent.channel), sent.thread_ts, {
        ...readContent(workspace, sent),
        ephemeral: sent.user,
      }),
    "chat.update"(sent) {
      const message = messageOf(sent.channel, sent.ts);
      if (sent.parse !== "none")
        throw broken(workspace, "invalid_arguments", "an edit would escape its links");
      if (Buffer.byteLength(sent.text ?? "") > 4000)
        throw broken(workspace, "msg_too_long", "an edit's text has over 4,000 bytes");
      const { shown, values } = readContent(workspace, sent);
      spendTurn(workspace, channelOf(sent.channel));
      // Old blocks stay, and hide the text, unless the edit names others.
      if (!sent.blocks && message.shown.buttons.length > 0) return;
      const { edits, pinged, unfurled } = message.shown;
      // A button that has been taken away can still be pressed, on a screen that lags.
      Object.assign(message, { text: shown.raw, values: new Map([...message.values, ...values]) });
      Object.assign(message.shown, shown, {
        edits: edits + 1,
        pinged: pinged || shown.pinged,
        unfurled: unfurled || shown.unfurled,
      });
    },
    "chat.delete"({ channel, ts }) {
      const { messages } = channelOf(channel);
      messages.splice(messages.indexOf(messageOf(channel, ts)), 1);
    },
    "reactions.add": (sent) => react(sent, true),
    "reactions.remove": (sent) => react(sent, false),

    "files.info"({ file: id }) {
      if (!workspace.files.has(id)) throw slackError("file_not_found");
      const { bytes: _bytes, ...file } = workspace.files.get(id);
      return { file: { url_private_download: `${workspace.url}/files/${id}`, ...file } };
    },
    "files.getUploadURLExternal"({ filename, length }) {
      if (!(length > 0 && length <= 1024 ** 3))
        throw broken(workspace, "invalid_arguments", "a file's length");
      const { id } = workspace.newFile({ name: filename, size: Number(length) });
      return { file_id: id, upload_url: `${workspace.url}/upload/${id}` };
    },
    "files.completeUploadExternal"({ files, channel_id, thread_ts }) {
      const { id, name, bytes, size } = workspace.files.get(files[0].id) ?? {};
      if (!bytes || bytes.length !== size)
        throw broken(workspace, "file_not_found", "it was not uploaded whole");
      const shown = { text: "", raw: "", buttons: [], pinged: false, unfurled: false, file: { name, bytes } };
      return post(channelOf(channel_id), thread_ts, { shown, files: [{ id, name, size }] });
    },
  };
  return { methods, post };
}
