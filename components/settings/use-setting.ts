import { useRouter } from "next/navigation";
import { useState } from "react";
import { updateSettingsAction } from "@/app/(app)/account/agent/actions";
import { callAction } from "@/components/browser/call-action";
import { toast } from "@/components/ui/toast";
import type { SettingView } from "@/engine/settings/registry";

export type ControlProps<Kind> = ReturnType<typeof useSetting> & {
  setting: Extract<SettingView, { kind: Kind }>;
};

/** A setting's value on screen. It is saved at once, and put back if the server refuses it. */
export function useSetting(setting: SettingView) {
  const router = useRouter();
  const [value, setValue] = useState(setting.value);
  const [error, refuse] = useState<string>();

  async function save(next: typeof value) {
    refuse(undefined);
    if (next === value) return;
    setValue(next);
    const result = await callAction(updateSettingsAction({ [setting.name]: next }));
    if (result.ok) {
      toast("Saved");
      router.refresh();
    } else {
      setValue(value);
      refuse(result.error.message);
    }
  }
  return { value, save, error, refuse };
}
