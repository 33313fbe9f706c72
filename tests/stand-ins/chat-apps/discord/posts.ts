import { CUT, Refusal } from "../common/loopback";
import { broken, discordError, EPHEMERAL, rateLimited, readContent } from "./rules";
import { BOT } from "./world";

const MOST_BYTES = 10 * 1024 ** 2;

/** The bot's messages. `onPost` is awaited for each new one. */
export function discordPosts(world, onPost) {
  /** Makes a new message, unless a test has ordered it to fail. */
  async function attempt(channel, make) {
    const { how, waitMs } = world.failures.next(channel.id);
    if (how === "limit") throw rateLimited(waitMs, { "x-ratelimit-scope": "shared" });
    if (how === "down") throw new Refusal(new Response("upstream connect error", { status: 500 }));
    if (how === "blocked") throw discordError(403, channel.guild_id ? 50013 : 50007, "Cannot send messages");
    const message = make();
    Object.assign(message.shown, { id: message.id, edits: 0 });
    await onPost(channel, message);
    if (how === "lost") throw CUT;
    return message;
  }

  return {
    attempt,
    post(channel, sent, file = undefined) {
      const { nonce, enforce_nonce, message_reference: replied } = sent;
      if (nonce?.length > 25) throw broken(world, "A nonce is too long");
      if (file?.bytes.length > MOST_BYTES) throw discordError(413, 40005, "Request entity too large");
      const isThere = channel.messages.some(({ id }) => id === replied?.message_id);
      if (replied && !isThere && replied.fail_if_not_exists !== false)
        throw broken(world, "A reply to nothing");
      const earlier = enforce_nonce && channel.messages.find((message) => message.nonce === nonce);
      const content = readContent(world, sent, file);
      return earlier || attempt(channel, () => world.newMessage(channel, { author: BOT, nonce, ...content }));
    },
    edit(message, sent) {
      const { shown: before, pressable, flags } = message;
      const { shown, ...content } = readContent(world, { flags, ...sent });
      return Object.assign(message, content, {
        flags: content.flags | (flags & EPHEMERAL),
        // A button that has been taken away can still be pressed, on a screen that lags.
        pressable: [...content.pressable, ...pressable],
        shown: {
          ...before,
          ...shown,
          buttons: sent.components ? shown.buttons : before.buttons,
          edits: before.edits + 1,
          pinged: before.pinged || shown.pinged,
          unfurled: before.unfurled || shown.unfurled,
        },
      });
    },
  };
}
