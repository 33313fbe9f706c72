import { randomUUID, sign } from "node:crypto";
import { ACKNOWLEDGE_MS, createWebhookCalls, newDelivery } from "../common/webhook-calls";
import { broken, discordError, EPHEMERAL, LOADING, readContent, SUPPRESS_EMBEDS } from "./rules";
import { APPLICATION_ID, BOT, userOf } from "./world";

export function signedCall(privateKey, payload, at = Date.now()) {
  const [body, timestamp] = [JSON.stringify(payload), String(Math.floor(at / 1000))];
  const headers = {
    "content-type": "application/json",
    "x-signature-timestamp": timestamp,
    "x-signature-ed25519": sign(null, Buffer.from(timestamp + body), privateKey).toString("hex"),
  };
  return { headers, body };
}

/**
 * Commands and presses, and what the bot answers to them. Discord calls a webhook only once: a call that is made
 * again here stands for a person who tries again.
 */
export function discordInteractions(world, gateway, posts) {
  const webhook = createWebhookCalls(world.violations);

  function takeReply(interaction, { type, data = {} }) {
    const { channel, payload } = interaction;
    const interaction_metadata = { id: payload.id, user: payload.user ?? payload.member.user };
    const fields = { type: 20, author: BOT, interaction_metadata };
    if (type === 5) {
      if (!(data.flags & EPHEMERAL)) world.violations.push("A private answer was shown to all");
      interaction.original = {
        id: world.newId(),
        channel_id: channel.id,
        ...fields,
        flags: data.flags | LOADING,
      };
    } else {
      // It repeats the person's own words, so it is not among the bot's `shown`.
      if (!data.content || data.content.length > 2000) throw broken(world, "A reply is empty or too long");
      if (data.allowed_mentions?.parse?.length !== 0 || !(data.flags & SUPPRESS_EMBEDS))
        world.violations.push("A reply could ping or unfurl");
      interaction.original = world.newMessage(channel, {
        ...fields,
        content: data.content,
        flags: data.flags,
      });
    }
  }

  function answered(token) {
    const interaction = world.interactions.get(token);
    if (interaction?.lapsed) throw discordError(401, 50027, "Invalid Webhook Token");
    if (!interaction?.original) throw discordError(404, 10015, "Unknown Webhook");
    return interaction;
  }

  function tell({ channel, told, original }, sent) {
    const content = readContent(world, sent);
    const isFirst = original.flags & LOADING;
    if (!isFirst && !(sent.flags & EPHEMERAL)) world.violations.push("A private answer was shown to all");
    const make = () => {
      original.flags &= ~LOADING;
      const fields = { author: BOT, ...content, flags: content.flags | EPHEMERAL };
      return world.newMessage(told ? { id: channel.id, messages: [] } : channel, fields);
    };
    if (!told) return posts.attempt(channel, make);
    told(content.shown.text);
    return make();
  }

  return {
    webhook,
    create(person, channel, fields, told = undefined) {
      const user = userOf(person);
      const payload = {
        id: world.newId(),
        application_id: APPLICATION_ID,
        token: randomUUID(),
        channel: { id: channel.id, type: channel.type },
        ...(channel.guild_id ? { guild_id: channel.guild_id, member: { user } } : { user }),
        ...fields,
      };
      const interaction = { payload, channel, told };
      world.interactions.set(payload.token, interaction);
      return interaction;
    },
    deliver(interaction) {
      const { payload, channel } = interaction;
      const delivery = newDelivery({ interaction });
      interaction.delivery = delivery;
      if (webhook.post) {
        void webhook
          .send(channel.id, () => signedCall(world.privateKey, payload))
          .then(async (response) => {
            if (response?.status === 200 && !interaction.original)
              takeReply(interaction, await response.json());
            if (response) delivery.acknowledge();
          });
      } else if (!world.endpoint) {
        gateway.dispatchOnceConnected("INTERACTION_CREATE", payload, () => {
          interaction.wasReplayed = Boolean(interaction.sentAt);
          interaction.sentAt ??= Date.now();
        });
      }
      return delivery;
    },

    callback(token, reply) {
      const interaction = world.interactions.get(token);
      interaction.delivery.acknowledge();
      if (interaction.original) throw discordError(400, 40060, "Interaction has already been acknowledged.");
      if (Date.now() - interaction.sentAt <= ACKNOWLEDGE_MS) return takeReply(interaction, reply);
      if (!interaction.wasReplayed) world.violations.push("A command or press waited for over 3 s");
      throw discordError(404, 10062, "Unknown interaction");
    },
    original: (token) => answered(token).original,
    editOriginal(token, sent) {
      if (!(answered(token).original.flags & LOADING))
        world.violations.push("An answer took another's place");
      return tell(answered(token), sent);
    },
    followUp: (token, sent) => tell(answered(token), sent),
  };
}
