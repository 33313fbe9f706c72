import { expireInbox } from "@/db/stores/surface-inbox";
import { expireLetters } from "@/db/stores/surface-outbox";
import type { Runtime } from "@/lib/runtime/runtime";

export async function expireSurfaces({ database: { db } }: Runtime): Promise<void> {
  await expireInbox(db);
  await expireLetters(db, "The bot was not connected for a day.");
}
