import { useState } from "react";
import { SettingField } from "@/components/settings/setting-control";
import { Button } from "@/components/ui/button";
import type { SettingView } from "@/engine/settings/registry";
import { withListed } from "@/engine/settings/with-listed";

interface ChangedSettingProps {
  setting: SettingView;
  value: SettingView["value"];
  onChange(value: SettingView["value"]): void;
  onRemove(): void;
}

/** A setting's usual control, whose value goes to one replay and is not saved. */
export function ChangedSetting({ setting, value, onChange, onRemove }: ChangedSettingProps) {
  const [error, refuse] = useState<string>();
  async function save(next: typeof value) {
    refuse(undefined);
    if (next !== value) onChange(next);
    return true;
  }
  const setListed = (item: string, listed: boolean) => void save(withListed(value, item, listed));
  return (
    <div className="rounded-xl border px-3 pt-3">
      <SettingField setting={setting} state={{ value, save, setListed, error, refuse, instant: true }} />
      <Button
        variant="ghost"
        size="sm"
        className="-ml-3"
        aria-label={`Leave as it is: ${setting.label}`}
        onClick={onRemove}
      >
        Leave as it is
      </Button>
    </div>
  );
}
