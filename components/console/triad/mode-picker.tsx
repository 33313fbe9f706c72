"use client";

import { useSetting } from "@/components/settings/use-setting";
import { Alert } from "@/components/ui/alert";
import { Card } from "@/components/ui/card";
import type { SettingView } from "@/engine/settings/registry";

interface ModePickerProps {
  setting: Extract<SettingView, { kind: "choice" }>;
  /** What each mode does, by its name. */
  effects: Record<string, string>;
}

export function ModePicker({ setting, effects }: ModePickerProps) {
  const { value, save, error } = useSetting(setting);
  return (
    <>
      <Card role="radiogroup" aria-label={setting.label} className="divide-y p-0">
        {Object.entries(setting.options).map(([mode, label]) => (
          <label key={mode} className="relative flex items-start gap-3 px-4 py-3">
            <input
              type="radio"
              name={setting.name}
              checked={value === mode}
              onChange={() => save(mode)}
              className="peer -outline-offset-2 absolute inset-0 size-full cursor-pointer appearance-none rounded-2xl"
            />
            <span className="mt-0.5 size-5 shrink-0 rounded-full border-2 border-muted-foreground peer-checked:border-6 peer-checked:border-primary" />
            <span>
              <span className="block font-medium">{label}</span>
              <span className="block text-muted-foreground text-sm">{effects[mode]}</span>
            </span>
          </label>
        ))}
      </Card>
      {error && <Alert variant="destructive">{error}</Alert>}
    </>
  );
}
