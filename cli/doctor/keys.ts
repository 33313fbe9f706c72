import { keysInUse } from "@/db/stores/audit";
import { listSealed } from "@/db/stores/sealed-values";
import { counted } from "@/engine/text/counted";
import { PROVIDERS } from "@/lib/providers/catalog";
import { connectionOf } from "@/lib/providers/open-model";
import { isReady, type SlotConfig } from "@/lib/providers/slot-config";
import { differentKey } from "@/lib/runtime/prepare-database";
import type { Runtime } from "@/lib/runtime/runtime";
import { sealedColumns } from "@/lib/secrets/sealed-columns";
import type { Rows } from "./database";
import { about, CHECK_NETWORK, type Finding, reasonOf } from "./finding";

/** Matches the id of whichever key has sealed a value. */
const ANY_KEY = "[0-9a-f]{16}";

async function countSecrets({ database: { db }, keys, config }: Runtime) {
  const count = { open: 0, shut: 0 };
  for (const column of sealedColumns(config.env)) {
    for (let page = await listSealed(db, column, ANY_KEY); page.length > 0; ) {
      for (const { row, value } of page)
        count[keys.unseal(value, column.bindingOf(row)) === undefined ? "shut" : "open"] += 1;
      page = await listSealed(db, column, ANY_KEY, page.at(-1)?.place);
    }
  }
  return count;
}

export async function checkInstanceKey(runtime: Runtime, rows: Rows): Promise<Finding> {
  const key = about("Instance key");
  const { keyId, second } = runtime.keys;
  const inUse = await keysInUse(runtime.database.db);
  if (inUse.some((id) => id !== keyId && id !== second?.keyId)) return key.fail(differentKey().message);
  if (rows === "older") return key.ok("It is this database's. The stored secrets were not checked.");
  const { open, shut } = await countSecrets(runtime);
  if (shut > 0)
    return key.fail(
      `It does not open ${shut} of ${counted(open + shut, "stored secret")}.`,
      "Enter them again where they were saved. A bot's token opens only with the API root that it was saved for.",
    );
  if (second && inUse.includes(second.keyId))
    return key.warn("A change of keys is unfinished, and no backup can be made.", "Run `a0p key rotate`.");
  return key.ok(`It is this database's, and opens its ${counted(open, "stored secret")}.`);
}

/** Listing the models proves a key, and costs nothing. */
async function checkSlot(runtime: Runtime, slot: SlotConfig): Promise<Finding> {
  const model = about(`Model slot ${slot.slot}`);
  const provider = PROVIDERS[slot.provider];
  const byTest = "Press Test under Account → Models, which makes one small call.";
  try {
    const listed = await provider.listModels(connectionOf(runtime, slot));
    if (listed.includes(slot.model)) return model.ok(`${slot.label} answers, and offers ${slot.model}.`);
    return model.warn(
      `${slot.label} answers, but does not list ${slot.model}.`,
      `It may be an alias. ${byTest}`,
    );
  } catch (error) {
    const reason = reasonOf(error);
    // Google and xAI answer a wrong key with 400.
    if (/^HTTP 40[013]/.test(reason)) {
      const where =
        slot.source === "environment" ? "in the environment or the settings file" : "under Account → Models";
      const from = provider.keyPage ? ` Keys are made at ${provider.keyPage}.` : "";
      return model.fail(`${slot.label} refuses the key: ${reason}`, `Replace it ${where}.${from}`);
    }
    if (/^HTTP 4/.test(reason) || (error instanceof Error && /ZodError|SyntaxError/.test(error.name)))
      return model.warn(`${slot.label} answers, but gives no list of models, so the key is untried.`, byTest);
    return model.fail(`${slot.label} does not answer: ${reason}`, CHECK_NETWORK);
  }
}

export async function checkModels(runtime: Runtime, slots: SlotConfig[], rows: Rows): Promise<Finding[]> {
  const found = await Promise.all(slots.filter(isReady).map((slot) => checkSlot(runtime, slot)));
  if (rows === "older" || rows === "unreadable")
    return [
      ...found,
      about("Models").warn(
        "Those saved under Account → Models were not checked.",
        "Mend what is named above, and run this again.",
      ),
    ];
  if (found.length > 0) return found;
  return [
    about("Models").warn(
      "No model has a key.",
      "Add one under Account → Models, or set GEMINI_API_KEY or another provider's.",
    ),
  ];
}
