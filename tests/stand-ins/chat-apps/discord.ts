import { generateKeyPairSync } from "node:crypto";
import type { ChatAppStandIn } from "./chat-app";
import { startLoopback } from "./common/loopback";
import { newDelivery } from "./common/webhook-calls";
import { discordGateway } from "./discord/gateway";
import { discordInteractions, signedCall } from "./discord/interactions";
import { discordPosts } from "./discord/posts";
import { discordRestApi } from "./discord/rest-api";
import { EPHEMERAL } from "./discord/rules";
import { BOT, createWorld, onTheWire, userOf } from "./discord/world";

const [GUILD_MESSAGES, DIRECT_MESSAGES] = [1 << 9, 1 << 12];
const [COMMAND, PRESS] = [2, 3];

/**
 * Discord on loopback, with one server whose channels are all in one category. Its gateway has no acknowledgements,
 * so a message counts as acknowledged once it has been sent. By webhook, only commands and presses are delivered.
 */
export async function startDiscord() {
  const world = createWorld();
  const gateway = discordGateway(world);
  const posts = discordPosts(world, async (channel, message) => {
    if (!(message.flags & EPHEMERAL)) announce("MESSAGE_CREATE", message);
    await standIn.onPosted?.({ id: channel.id }, { ...message.shown });
  });
  const interactions = discordInteractions(world, gateway, posts);
  const { webhook } = interactions;
  const server = await startLoopback(discordRestApi(world, posts, interactions), gateway.accept);
  world.url = server.url;
  const category = world.newChannel("category", { name: "Projects" });

  function dispatch(name, payloadFor, intent = 0) {
    const delivery = newDelivery({ again: () => dispatch(name, payloadFor, intent) });
    if (webhook.post || !gateway.dispatch(name, payloadFor, { intent, onSent: delivery.acknowledge }))
      delivery.acknowledge();
    return delivery;
  }
  function announce(name, message) {
    const { guild_id, type: channel_type } = world.channels.get(message.channel_id);
    const sent = { ...message, guild_id, channel_type };
    const intent = guild_id ? GUILD_MESSAGES : DIRECT_MESSAGES;
    return Object.assign(
      dispatch(name, (readsAll) => onTheWire(world, sent, readsAll), intent),
      { message },
    );
  }

  function attach({ name, mediaType, bytes, size = bytes.length }) {
    const id = world.newId();
    world.files.set(`/attachments/${id}`, bytes);
    return {
      id,
      filename: name,
      content_type: mediaType,
      size,
      url: `${server.url}/attachments/${id}?hm=signed`,
    };
  }

  /** One of the commands that the bot has registered. */
  function commandOf(text, file) {
    const [, name, words] = /^\/(\S+)\s*(.*)$/s.exec(text) ?? [];
    const command = world.commands.find((one) => one.name === name);
    if (!command || (file && name !== "ask")) return undefined;
    const [option] = command.options;
    const attachment = file && attach(file);
    const options = [
      ...(words && option ? [{ name: option.name, type: 3, value: words }] : []),
      ...(file ? [{ name: "file", type: 11, value: attachment.id }] : []),
    ];
    const resolved = file && { attachments: { [attachment.id]: attachment } };
    return { type: COMMAND, data: { name, options, resolved } };
  }
  const askOf = (text, file) => commandOf(`/ask ${text}`, file);

  const standIn: ChatAppStandIn = {
    rootEnv: { DISCORD_API_ROOT: server.url },
    values: { token: world.token },
    tokenEnv: { DISCORD_BOT_TOKEN: world.token },
    useWebhook(post) {
      webhook.post = post;
    },

    person(name, { bot = false } = {}) {
      const person = { id: world.newId(), name, bot, direct: { id: world.newChannel("direct").id } };
      world.people.set(person.id, person);
      return person;
    },
    group: (name) => ({ id: world.newChannel("text", { name, parent_id: category.id }).id }),
    thread: (group) => ({ id: world.newChannel("thread", { name: "A thread", parent_id: group.id }).id }),

    say(person, text, { chat = person.direct, mention, file, ...fields } = {}) {
      const channel = world.channels.get(chat.id);
      const asks = webhook.post && (mention || !channel.guild_id);
      const command = !person.bot && (commandOf(text, file) ?? (asks && askOf(text, file)));
      if (command) return interactions.deliver(interactions.create(person, channel, command));
      const message = world.newMessage(channel, {
        author: userOf(person),
        content: mention ? `<@${BOT.id}> ${text}` : text,
        mentions: mention ? [BOT] : [],
        attachments: file ? [{ ...attach(file), waveform: file.voice ? "AAAA" : undefined }] : [],
        ...fields,
      });
      return announce("MESSAGE_CREATE", message);
    },
    redeliver: ({ interaction, again }) => (interaction ? interactions.deliver(interaction) : again()),
    edit({ message }, content) {
      // What was typed into a command cannot be edited.
      if (!message) return { acknowledged: Promise.resolve() };
      return announce(
        "MESSAGE_UPDATE",
        Object.assign(message, { content, edited_timestamp: new Date().toJSON() }),
      );
    },
    sendUnknown: () =>
      webhook.post
        ? interactions.deliver({ payload: { type: 99 }, channel: category })
        : dispatch("HOLOGRAM_CREATE", () => ({})),
    forge(person, text) {
      const { payload } = interactions.create(person, world.channels.get(person.direct.id), askOf(text));
      return webhook.post(signedCall(generateKeyPairSync("ed25519").privateKey, payload));
    },
    press(person, { id }, label) {
      const message = [...world.channels.values()]
        .flatMap(({ messages }) => messages)
        .find((one) => one.id === id);
      const { custom_id } = message.pressable.find((button) => button.label === label);
      const fields = { type: PRESS, data: { component_type: 2, custom_id } };
      return new Promise((told) =>
        interactions.deliver(
          interactions.create(person, world.channels.get(message.channel_id), fields, told),
        ),
      );
    },

    shown: (chat) =>
      world.channels.get(chat.id).messages.flatMap(({ shown }) => (shown ? [{ ...shown }] : [])),
    typed: (chat) => world.channels.get(chat.id).typed,

    fail: world.failures.order,
    revoke(revoked = true) {
      world.revoked = revoked;
      if (revoked) server.drop();
    },
    connections: server.connections,
    dropConnections: server.drop,
    violations: world.violations,
    async close() {
      webhook.close();
      await server.close();
    },
  };
  return Object.assign(standIn, { world, gateway, dispatch });
}
