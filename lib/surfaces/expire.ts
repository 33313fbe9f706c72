import { expireInbox } from "@/db/stores/surface-inbox";
import { expireLetters } from "@/db/stores/surface-outbox";
import type { Runtime } from "@/lib/runtime/runtime";
import { giveUp } from "./outbox/given-up";

export async function expireSurfaces(runtime: Runtime): Promise<void> {
  const { db } = runtime.database;
  await expireInbox(db);
  for (const row of await expireLetters(db))
    await giveUp(runtime, row, "The bot was not connected for a day.");
}
