import { listDirectChats } from "@/db/stores/surface-links";
import { isSurfaceFault } from "@/engine/surfaces/fault";
import type { Station } from "../station";
import { storeHeard } from "./ears";

/** Each costs a call, and nothing that is live is heard until all have been made. */
const MOST_CHATS = 40;

/** Fetches the direct messages that were sent while no process was connected, where the app does not keep them. */
export async function catchUp({ runtime, surface, bot, self, signal, note }: Station): Promise<void> {
  if (!bot.readMissed) return;
  for (const direct of await listDirectChats(runtime.database.db, surface, self.id, MOST_CHATS)) {
    if (signal.aborted) return;
    try {
      for (const message of await bot.readMissed(self, direct.chat, direct.messageId))
        await storeHeard(runtime, surface, self, message);
    } catch (error) {
      // What could not be stored must be fetched again, before a newer message moves the mark past it.
      if (!isSurfaceFault(error)) throw error;
      note("missed", error.message);
    }
  }
}
