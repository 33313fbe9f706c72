import { useState } from "react";
import type { SettingState } from "./use-setting";

/** A field shows the stored value, except from the first key until what was typed has been saved. */
export function useTyped({ value, save }: Pick<SettingState, "value" | "save">) {
  const [typed, setTyped] = useState<string>();
  async function finish(next: SettingState["value"]) {
    if (await save(next)) setTyped((now) => (now === typed ? undefined : now));
  }
  return { text: typed ?? String(value ?? ""), setTyped, finish };
}
