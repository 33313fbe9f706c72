import type { ChatAppStandIn } from "./chat-app";
import { startLoopback } from "./common/loopback";
import { signedCall, slackDeliveries } from "./slack/deliveries";
import { commandOf, eventOf, messageEventOf, pressOf, typedText } from "./slack/payloads";
import { slackWebApi } from "./slack/web-api";
import { createWorkspace, onTheWire } from "./slack/workspace";

/**
 * Slack on loopback. A thread's first message begins it. A group's `shown` includes the answers under its
 * messages, but not those in a `thread`.
 */
export async function startSlack() {
  const workspace = createWorkspace();
  const { deliver, webhook, ...sockets } = slackDeliveries(workspace);
  const channelOf = (chat) => workspace.channels.get(chat.channel ?? chat.id);
  const chatOf = (channel, { ts, thread_ts = ts }) =>
    workspace.threads.has(thread_ts) ? { id: thread_ts, channel: channel.id } : { id: channel.id };
  const announce = (channel, message) => deliver("events_api", messageEventOf(channel, message), channel.id);

  async function onPost(channel, message) {
    if (!message.ephemeral) announce(channel, message);
    await standIn.onPosted?.(chatOf(channel, message), { ...message.shown });
  }
  const socketUrl = () => `${server.socketUrl}/link?ticket=${sockets.newTicket()}`;
  const server = await startLoopback(slackWebApi(workspace, { onPost, socketUrl }), sockets.accept);
  workspace.url = server.url;

  function attach({ name, mediaType, bytes, voice, size = bytes.length }) {
    const about = { name, mimetype: mediaType, size, subtype: voice ? "slack_audio" : undefined };
    return { subtype: "file_share", files: [{ id: workspace.newFile({ ...about, bytes }).id, ...about }] };
  }

  const { values } = workspace;
  const standIn: ChatAppStandIn = {
    rootEnv: { SLACK_API_ROOT: server.url },
    values,
    tokenEnv: { SLACK_BOT_TOKEN: values.botToken, SLACK_APP_TOKEN: values.appToken },
    useWebhook(post) {
      webhook.post = post;
    },

    person(name, { bot = false } = {}) {
      const person = {
        id: workspace.newId("U"),
        name,
        bot,
        direct: { id: workspace.newChannel("D", {}).id },
      };
      workspace.users.set(person.id, person);
      return person;
    },
    group: (name) => ({ id: workspace.newChannel("C", { name }).id }),
    thread(group) {
      const thread = { id: workspace.newTs(), channel: group.id };
      workspace.threads.add(thread.id);
      return thread;
    },

    say(person, text, { chat = person.direct, mention, file, ...fields } = {}) {
      const channel = channelOf(chat);
      const command = !chat.channel && !person.bot && !file && commandOf(workspace, channel, person, text);
      if (command) return deliver("slash_commands", command, channel.id);
      const root = chat.channel && channel.messages.find(({ ts }) => ts === chat.id);
      const message = {
        ts: chat.channel && !root ? chat.id : workspace.newTs(),
        user: person.id,
        // A thread has no slash commands.
        text: typedText(text, mention || (Boolean(chat.channel) && text.startsWith("/"))),
        ...(root && { thread_ts: root.ts, parent_user_id: root.user }),
        ...(person.bot && { bot_id: `B${person.id}` }),
        ...(file && attach(file)),
        ...fields,
      };
      channel.messages.push(message);
      return Object.assign(announce(channel, message), { message });
    },
    redeliver: ({ kind, payload, chat }) => deliver(kind, payload, chat),
    edit({ message, chat }, text) {
      const previous_message = onTheWire(message);
      message.text = typedText(text, message.text.startsWith("<@"));
      message.edited = { user: message.user, ts: workspace.newTs() };
      const change = { subtype: "message_changed", message: onTheWire(message), previous_message };
      return announce(workspace.channels.get(chat), { ts: message.edited.ts, ...change });
    },
    sendUnknown: () => deliver("events_api", eventOf({ type: "hologram_shared" })),
    forge(person, text) {
      const payload = messageEventOf(person.direct, { ts: workspace.newTs(), user: person.id, text });
      return webhook.post(signedCall("another secret", { kind: "events_api", payload }));
    },
    press(person, { id }, label) {
      const channel = [...workspace.channels.values()].find(({ messages }) =>
        messages.some(({ ts }) => ts === id),
      );
      const message = channel.messages.find(({ ts }) => ts === id);
      return new Promise((told) =>
        deliver("interactive", pressOf(workspace, channel, person, { message, label, told }), channel.id),
      );
    },

    shown(chat) {
      const channel = channelOf(chat);
      const own = channel.messages.filter((one) => one.shown && chatOf(channel, one).id === chat.id);
      return own.map(({ shown }) => ({ ...shown }));
    },
    typed: (chat) =>
      workspace.reactions.filter((one) => chatOf({ id: one.channel }, one).id === chat.id).length,

    fail: workspace.failures.order,
    revoke(revoked = true) {
      workspace.revoked = revoked;
      if (revoked) server.drop();
    },
    connections: server.connections,
    dropConnections: server.drop,
    violations: workspace.violations,
    async close() {
      webhook.close();
      await server.close();
    },
  };
  return Object.assign(standIn, { workspace, deliver, sendFrame: sockets.sendFrame });
}
