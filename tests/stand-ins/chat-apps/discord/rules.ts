import { Refusal } from "../common/loopback";
import { readDiscordMarkdown } from "../markup";

export const [SUPPRESS_EMBEDS, EPHEMERAL, LOADING] = [1 << 2, 1 << 6, 1 << 7];

export const discordError = (status: number, code: number, message: string) =>
  new Refusal(Response.json({ code, message }, { status }));

export function broken(world, why: string) {
  world.violations.push(why);
  return discordError(400, 50035, "Invalid Form Body");
}

export const rateLimited = (waitMs: number, headers = {}) =>
  new Refusal(
    Response.json(
      { message: "You are being rate limited.", retry_after: waitMs / 1000 },
      { status: 429, headers: { "retry-after": String(Math.ceil(waitMs / 1000)), ...headers } },
    ),
  );

/** Gives a function that counts a call against a window, and gives the headers that say what is left of it. */
export function createBuckets(world) {
  const windows = new Map();
  return (bucket: string, key: string, limit: number, ms: number) => {
    const id = `${bucket} ${key}`;
    if (!(windows.get(id)?.ends > Date.now())) windows.set(id, { ends: Date.now() + ms, used: 0 });
    const window = windows.get(id);
    const left = window.ends - Date.now();
    const headers = {
      "x-ratelimit-bucket": bucket,
      "x-ratelimit-limit": String(limit),
      "x-ratelimit-remaining": String(Math.max(0, limit - ++window.used)),
      "x-ratelimit-reset-after": String(left / 1000),
    };
    if (window.used <= limit) return headers;
    world.violations.push(`More than ${limit} calls in ${ms} ms: ${id}`);
    throw rateLimited(left, bucket === "global" ? { "x-ratelimit-global": "true" } : headers);
  };
}

function buttonsIn(rows) {
  const buttons = rows.flatMap((row) => row.components);
  if (rows.length > 5 || rows.some(({ components: { length } }) => length < 1 || length > 5))
    throw new Error("there are too many rows of buttons, or a row has too many or none");
  if (new Set(buttons.map((button) => button.custom_id)).size < buttons.length)
    throw new Error("a custom_id is used twice");
  if (buttons.some(({ label, custom_id, style }) => label.length > 80 || custom_id.length > 100 || !style))
    throw new Error("a button is malformed");
  return buttons;
}

/** The fields of a message that the bot sent or edited, with what a person sees of it. */
export function readContent(world, sent, file = undefined) {
  const { content = "", components = [], flags = 0, allowed_mentions: allowed, message_reference } = sent;
  try {
    const buttons = buttonsIn(components);
    const mentions = /@everyone|@here|<@/.test(content) && allowed?.parse?.length !== 0;
    const shown = {
      text: file && !content ? "" : readDiscordMarkdown(content),
      raw: content,
      buttons: buttons.map(({ label }) => label),
      pinged: mentions || Boolean(message_reference && (!allowed || allowed.replied_user)),
      unfurled: /(?<!<)https?:\/\//.test(content) && !(flags & SUPPRESS_EMBEDS),
      ...(file && { file }),
    };
    return { content: content.trim(), flags, pressable: buttons, shown };
  } catch (error) {
    throw broken(world, error.message);
  }
}

export function checkCommands(world, commands) {
  for (const { name, description, options = [] } of commands.flatMap((one) => [
    one,
    ...(one.options ?? []),
  ])) {
    const isOrdered = options.every((option, at) => !option.required || at === 0 || options[at - 1].required);
    if (!/^[-_a-z0-9]{1,32}$/.test(name) || !description || description.length > 100 || !isOrdered)
      throw broken(world, `The command or option ${name} is malformed`);
  }
}
