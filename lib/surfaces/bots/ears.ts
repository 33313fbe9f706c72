import { insertHeard } from "@/db/stores/surface-inbox";
import type { Heard } from "@/engine/surfaces/message";
import type { BotIdentity, Surface } from "@/engine/surfaces/surface";
import { cleanText } from "@/engine/text/clean-text";
import { redactJson } from "@/engine/text/redact-json";
import type { Runtime } from "@/lib/runtime/runtime";
import type { Ears } from "../bot";

/** False if it had been heard before. Another bot numbers its messages afresh, so a key holds the bot's id. */
export async function storeHeard(
  runtime: Runtime,
  surface: Surface,
  self: BotIdentity,
  given: Heard,
): Promise<boolean> {
  // What PostgreSQL refuses would be delivered again for ever.
  const heard = redactJson(given, cleanText);
  const row = { key: `${self.id}/${heard.key}`, accountId: heard.from.id, heard };
  const isNew = await insertHeard(runtime.database.db, surface, row);
  if (isNew) runtime.surfaces.wake(surface);
  return isNew;
}

export function earsOf(runtime: Runtime, surface: Surface, self: BotIdentity): Ears {
  const note: Ears["note"] = (kind, detail) => runtime.surfaces.note(surface, kind, detail);
  return {
    note,
    async hear(heard) {
      if (!(await storeHeard(runtime, surface, self, heard))) note("replayed");
    },
  };
}
