import { patchSettings } from "@/db/stores/settings";
import type { Settings } from "@/engine/settings/registry";
import type { CoreSpec } from "@/engine/tensor/core";
import { changeEngine } from "@/lib/digest/change-engine";
import type { UserRuntime } from "@/lib/runtime/caller";
import { type Author, record } from "./changes";

/** The agent's way to the two settings that it may change. The user changes them like any other. */
export function setMode<Key extends CoreSpec["key"]>(
  user: UserRuntime,
  { key, symbol }: { key: Key; symbol: string },
  to: Settings[`${Key}Mode`],
  author: Author,
): Promise<void> {
  return changeEngine(user, (change, settings) => {
    const setting = `${key}Mode` as const;
    patchSettings(change, { [setting]: to });
    record(change, settings, author, {
      action: "mode.changed",
      facts: { core: symbol, from: settings[setting], to },
      subsystem: key,
      summary: `The agent changed the mode from ${settings[setting]} to ${to}`,
    });
  });
}
