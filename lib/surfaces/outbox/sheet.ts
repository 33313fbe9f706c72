import { hasLetter, type LetterRow, letterUpdate } from "@/db/stores/surface-outbox";
import { pause } from "@/engine/clock";
import type { Outgoing, Place } from "@/engine/surfaces/message";
import { systemClock } from "@/lib/runtime/system-clock";
import { sha256 } from "@/lib/secrets/digest";
import type { OutgoingFile } from "../bot";
import type { Station } from "../station";
import { despite, isFault } from "../wire/faults";

const NONCE_CHARS = 25;
const SAVE_AGAIN_MS = 250;

export type Sheet = ReturnType<typeof openSheet>;

/**
 * What a chat shows of one letter. Each step is stored as soon as the app has taken it, so whoever goes on after a
 * crash edits the messages that are there. Only a crash between those two sends one again.
 */
export function openSheet(station: Station, row: LetterRow, place: Place) {
  const { bot, runtime, lease, signal } = station;
  const posted = structuredClone(row.posted);
  const nonceOf = (what: string) => sha256(`${row.id}/${what}`).slice(0, NONCE_CHARS);
  // Only a letter's first message quotes the one that it answers.
  const placeOf = (at: number) => (at === 0 ? place : { ...place, replyTo: undefined });

  const paced = <T>(call: () => Promise<T>) =>
    station.paced(place, async () => {
      if (!(await hasLetter(runtime.database.db, row.id))) throw new Error("Its account has been unlinked.");
      return call();
    });

  /** Only this process knows what it has just sent, so it sits out an outage of the database. */
  async function save(): Promise<void> {
    row.tries = 0;
    for (let failures = 0; ; failures++) {
      try {
        await letterUpdate(runtime.database.db, lease, row.id, { posted, tries: 0, problem: null });
        return;
      } catch (error) {
        if (signal.aborted) throw error;
        if (failures === 0) runtime.log("Noting a sent chat message failed, and is being tried again", error);
        await pause(systemClock, SAVE_AGAIN_MS, signal);
      }
    }
  }

  async function put(at: number, message: Outgoing): Promise<void> {
    const digest = sha256(JSON.stringify(message));
    const shown = posted.messages[at];
    if (shown?.digest === digest) return;
    let id = shown?.id;
    try {
      if (shown) await paced(() => bot.edit(place, shown.id, message));
    } catch (error) {
      if (!isFault(error, "gone")) throw error;
      id = undefined;
    }
    if (id === undefined) {
      id = await paced(() => bot.send(placeOf(at), message, nonceOf(String(posted.sends))));
      posted.sends++;
    }
    posted.messages[at] = { id, digest };
    await save();
  }

  return {
    place,
    posted,

    /** Sends, edits and removes messages until the chat shows these. */
    async show(messages: readonly Outgoing[]): Promise<void> {
      for (const [at, message] of messages.entries()) await put(at, message);
      for (const { id } of posted.messages.slice(messages.length).reverse()) {
        await paced(() => bot.remove(place, id)).catch(despite("gone"));
        posted.messages.pop();
        await save();
      }
    },

    /** Sends those that have not been sent. */
    async attach(files: readonly (() => Promise<OutgoingFile>)[]): Promise<void> {
      for (const read of files.slice(posted.files)) {
        const file = await read();
        await paced(() => bot.sendFile(placeOf(1), file, nonceOf(`file ${posted.files}`)));
        posted.files++;
        await save();
      }
    },
  };
}
