import { Refusal } from "../common/loopback";
import { readMrkdwn } from "../markup";

const BURST = 6;

/** Slack's errors come with the status 200. */
export const slackError = (error: string, more = {}) =>
  new Refusal(Response.json({ ok: false, error, ...more }));

export function broken(workspace, error: string, why: string) {
  workspace.violations.push(`${error}: ${why}`);
  return slackError(error);
}

export const rateLimited = (waitMs: number) =>
  new Refusal(
    Response.json(
      { ok: false, error: "ratelimited" },
      { status: 429, headers: { "retry-after": String(Math.ceil(waitMs / 1000)) } },
    ),
  );

/** One write a second in a channel, and short bursts. */
export function spendTurn(workspace, channel) {
  const due = Math.max(channel.due ?? 0, Date.now()) + 1000;
  if (due - Date.now() > BURST * 1000) {
    workspace.violations.push(`More than one write a second in ${channel.id}`);
    throw rateLimited(1000);
  }
  channel.due = due;
}

function buttonsIn(blocks) {
  const buttons = blocks.flatMap((block) => block.elements ?? []);
  if (blocks.some((block) => block.elements?.length === 0)) throw new Error("an actions block is empty");
  if (new Set(buttons.map((button) => button.action_id)).size < buttons.length)
    throw new Error("an action_id is used twice");
  if (buttons.some(({ text, value }) => text.text.length > 75 || value.length > 2000))
    throw new Error("a button is too long");
  return buttons;
}

/** What a person sees of a message. */
export function readContent(workspace, { text = "", blocks = [], ...options }) {
  try {
    const section = blocks.find((block) => block.type === "section")?.text;
    const raw = section?.text ?? text;
    const visible = readMrkdwn(raw, section ? 3000 : 40_000);
    const buttons = buttonsIn(blocks);
    const findsNames = section ? !section.verbatim : options.link_names || options.parse === "full";
    return {
      values: new Map(buttons.map((button) => [button.text.text, button])),
      shown: {
        text: visible,
        raw,
        buttons: buttons.map((button) => button.text.text),
        pinged: /<[!@]/.test(raw) || Boolean(findsNames && /@(here|channel|everyone)\b/.test(raw)),
        unfurled:
          /https?:\/\//.test(raw) && (options.unfurl_links !== false || options.unfurl_media !== false),
      },
    };
  } catch (error) {
    throw broken(workspace, blocks.length > 0 ? "invalid_blocks" : "invalid_arguments", error.message);
  }
}
