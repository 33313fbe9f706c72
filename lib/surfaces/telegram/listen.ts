import { DAY_MS } from "@/engine/calendar";
import { pause } from "@/engine/clock";
import { SurfaceFault } from "@/engine/surfaces/fault";
import { COMMANDS } from "@/engine/surfaces/surface";
import { jsonOrNothing } from "@/engine/text/json-or-nothing";
import { systemClock } from "@/lib/runtime/system-clock";
import { isSameSecret } from "@/lib/secrets/digest";
import type { Bot, BotIdentity, BotSetup, Ears, Line } from "../bot";
import { CALL_MS } from "../wire/own-hosts";
import { handOn } from "../wire/reading";
import { stayConnected, watchToken } from "../wire/stay-connected";
import { type AskTelegram, Refusal } from "./api";
import { readUpdate } from "./read-update";

const UPDATES = ["message", "edited_message", "callback_query"] as const;
const POLL_SECONDS = 25;
const LEAST_POLL_MS = 250;

interface Listening {
  ask: AskTelegram;
  self: BotIdentity;
  line: Line;
  signal: AbortSignal;
}

async function hearUpdate(update: unknown, self: BotIdentity, ears: Ears): Promise<void> {
  for (const reading of readUpdate(update, self)) await handOn(reading, ears);
}

function poll({ ask, self, line, signal }: Listening): Promise<void> {
  let next: { offset: number; at: number } | undefined;
  return stayConnected(line, signal, async () => {
    await ask("deleteWebhook", { drop_pending_updates: false }, { signal }).catch(() => {});
    // The first call does not wait, so that the status is known at once.
    for (let timeout = 0; !signal.aborted; timeout = POLL_SECONDS) {
      const began = Date.now();
      // After an idle week ids begin anew, and an old offset could confirm what was never heard.
      const offset = next && began - next.at < DAY_MS ? next.offset : undefined;
      const updates = await ask(
        "getUpdates",
        { offset, timeout, allowed_updates: UPDATES },
        { signal, ms: timeout * 1000 + CALL_MS },
      );
      if (!Array.isArray(updates)) throw new SurfaceFault("passing", "Telegram's answer could not be read.");
      if (timeout === 0) await line.connected();
      for (const update of updates) {
        await hearUpdate(update, self, line);
        if (Number.isInteger(update?.update_id)) next = { offset: update.update_id + 1, at: began };
      }
      // Some servers answer at once when they have nothing new.
      const moved = next?.at === began && next.offset !== offset;
      if (timeout && !moved)
        await pause(systemClock, Math.max(0, began + LEAST_POLL_MS - Date.now()), signal);
    }
  });
}

/** Why Telegram's calls are not arriving, if they are not. */
async function webhookTrouble({ ask, signal }: Listening, url: string): Promise<string | undefined> {
  const info = await ask("getWebhookInfo", undefined, { signal });
  if (info.url !== url)
    return "Another program has changed this bot's webhook. Save the bot again to take it back.";
  return info.pending_update_count > 0 && info.last_error_message
    ? `Telegram cannot reach a0p: ${info.last_error_message}`
    : undefined;
}

function awaitCalls(listening: Listening, { webhookUrl: url = "", secret }: BotSetup): Promise<void> {
  const { ask, line, signal } = listening;
  return stayConnected(line, signal, async () => {
    // One call at a time keeps messages in order.
    const webhook = { url, secret_token: secret, allowed_updates: UPDATES, max_connections: 1 };
    await ask("setWebhook", webhook, { signal }).catch((error) => {
      throw error instanceof Refusal ? new SurfaceFault("unusable", error.message) : error;
    });
    await line.connected();
    await watchToken(signal, async () => {
      const trouble = await webhookTrouble(listening, url);
      await (trouble ? line.interrupted(trouble) : line.connected(true));
    });
  });
}

export function telegramHearing(ask: AskTelegram, setup: BotSetup): Pick<Bot, "listen" | "answerWebhook"> {
  return {
    listen(self, line, signal) {
      const commands = Object.entries(COMMANDS).map(([command, description]) => ({ command, description }));
      // Commands work without their menu.
      ask("setMyCommands", { commands }, { signal }).catch(() => {});
      const listening = { ask, self, line, signal };
      return setup.mode === "webhook" ? awaitCalls(listening, setup) : poll(listening);
    },
    async answerWebhook(self, { headers, body }, ears) {
      if (!isSameSecret(headers.get("x-telegram-bot-api-secret-token") ?? "", setup.secret)) {
        ears.note("bad_signature");
        return new Response("The secret is wrong.", { status: 401 });
      }
      return hearUpdate(jsonOrNothing(body.toString()), self, ears).then(
        () => new Response(),
        () => new Response("It could not be stored.", { status: 503 }),
      );
    },
  };
}
