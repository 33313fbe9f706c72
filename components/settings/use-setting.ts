import { useRouter } from "next/navigation";
import { useState } from "react";
import { setListedAction, updateSettingsAction } from "@/app/(app)/account/agent/actions";
import { callAction } from "@/components/browser/call-action";
import { toast } from "@/components/ui/toast";
import type { SettingView } from "@/engine/settings/registry";
import { withListed } from "@/engine/settings/with-listed";

type Value = SettingView["value"];

export interface SettingState {
  value: Value;
  /** False if it was refused. */
  save(next: Value): Promise<boolean>;
  /** Adds one name to a list or takes it out, and leaves the rest as they are stored. */
  setListed(item: string, listed: boolean): void;
  error: string | undefined;
  refuse(problem: string | undefined): void;
  /** Hand over each edit as it is made, not once it is finished. */
  instant?: boolean;
}

export type ControlProps<Kind> = SettingState & { setting: Extract<SettingView, { kind: Kind }> };

/** A setting's value on screen. It is saved at once, and put back if the server refuses it. */
export function useSetting(setting: SettingView): SettingState {
  const router = useRouter();
  const [chosen, setChosen] = useState<{ value: Value; over: SettingView }>();
  const [saving, setSaving] = useState(0);
  const [error, refuse] = useState<string>();
  // The server's next word wins, since another page or the agent may have changed it too.
  const value = chosen && (saving > 0 || chosen.over === setting) ? chosen.value : setting.value;
  if (chosen && saving > 0 && chosen.over !== setting) setChosen({ ...chosen, over: setting });

  async function show(next: Value, call: ReturnType<typeof updateSettingsAction>) {
    refuse(undefined);
    setChosen({ value: next, over: setting });
    setSaving((count) => count + 1);
    const result = await callAction(call);
    setSaving((count) => count - 1);
    if (result.ok) {
      toast("Saved");
      router.refresh();
    } else {
      setChosen({ value, over: setting });
      refuse(result.error.message);
    }
    return result.ok;
  }

  async function save(next: Value) {
    if (next !== value) return show(next, updateSettingsAction({ [setting.name]: next }));
    refuse(undefined);
    return true;
  }

  const setListed = (item: string, listed: boolean) =>
    void show(withListed(value, item, listed), setListedAction({ name: setting.name, item, listed }));

  return { value, save, setListed, error, refuse };
}
