import { generateKeyPairSync, randomBytes } from "node:crypto";
import { createFailures } from "../common/failures";

export const BOT = { id: "900000000000000001", username: "a0p", bot: true };
export const APPLICATION_ID = "900000000000000002";
export const SERVER = {
  id: "900000000000000003",
  name: "Home",
  roles: [{ id: "900000000000000004", tags: { bot_id: BOT.id } }, { id: "900000000000000005" }],
};
export const CHANNEL_TYPES = { text: 0, direct: 1, category: 4, thread: 11 };

const EPOCH = Date.UTC(2015, 0, 1);

/** What the stand-in for Discord knows. */
export function createWorld() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const violations: string[] = [];
  let lastId = BigInt(Date.now() - EPOCH) << 22n;
  const world = {
    token: [18, 4, 28].map((length) => randomBytes(length).toString("base64url")).join("."),
    privateKey,
    verifyKey: Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url").toString("hex"),
    url: "",
    revoked: false,
    /** The owner has turned the Message Content Intent on. */
    readsAll: true,
    endpoint: null,
    commands: [],
    identifies: 0,
    violations,
    failures: createFailures(violations),
    people: new Map(),
    /** Each has its `messages`, oldest first. The bot's own have `shown`. */
    channels: new Map(),
    files: new Map(),
    /** By their tokens. */
    interactions: new Map(),
    newId: () => String(++lastId),
    newChannel(type: keyof typeof CHANNEL_TYPES, fields = {}) {
      const guild_id = type === "direct" ? undefined : SERVER.id;
      const channel = {
        id: world.newId(),
        type: CHANNEL_TYPES[type],
        guild_id,
        messages: [],
        typed: 0,
        ...fields,
      };
      world.channels.set(channel.id, channel);
      return channel;
    },
    newMessage(channel, fields) {
      const position = channel.type === CHANNEL_TYPES.thread ? channel.messages.length : undefined;
      const blank = { type: 0, content: "", mentions: [], attachments: [], flags: 0 };
      const message = { id: world.newId(), channel_id: channel.id, position, ...blank, ...fields };
      channel.messages.push(message);
      return message;
    },
  };
  return world;
}

export const userOf = ({ id, name, bot }) => ({ id, username: name.toLowerCase(), global_name: name, bot });

/** A message as a bot gets it. Without the intent, a server's messages are empty unless they mention the bot. */
export function onTheWire(
  world,
  { shown: _shown, pressable: _pressable, ...message },
  readsAll = world.readsAll,
) {
  const isOpen =
    readsAll ||
    !world.channels.get(message.channel_id).guild_id ||
    [message.author, ...message.mentions].some(({ id }) => id === BOT.id);
  return {
    ...message,
    ...(!isOpen && { content: "", attachments: [] }),
    referenced_message: message.referenced_message && onTheWire(world, message.referenced_message, readsAll),
  };
}
