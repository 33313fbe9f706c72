import { z } from "zod";
import { AppError } from "@/engine/errors";
import { type SettingView, settingsPatch } from "@/engine/settings/registry";
import { withListed } from "@/engine/settings/with-listed";
import { checkInput } from "@/lib/http/check-input";
import type { Caller } from "@/lib/runtime/caller";
import { listSettings, updateSettings } from "./settings";

export const listedInput = z.object({ name: z.string().max(64), item: z.string(), listed: z.boolean() });

/** Edits the list as it is stored, so that a page which has been open for long undoes nothing. */
export async function setListed(
  caller: Caller,
  { name, item, listed }: z.infer<typeof listedInput>,
): Promise<SettingView[]> {
  const list = (await listSettings(caller)).find((view) => view.name === name && view.kind === "list");
  if (!list) throw new AppError("invalid", `"${name}" is not a setting that holds a list.`);
  return updateSettings(caller, checkInput(settingsPatch, { [name]: withListed(list.value, item, listed) }));
}
