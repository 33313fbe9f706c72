"use client";

import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { Switch } from "@/components/ui/switch";
import type { SettingView } from "@/engine/settings/registry";
import { LinkedSetting } from "./linked-setting";
import { ListControl } from "./list-control";
import { NumberControl } from "./number-control";
import { SliderControl } from "./slider-control";
import { TextControl } from "./text-control";
import { TimeControl } from "./time-control";
import { type SettingState, useSetting } from "./use-setting";
import { ZoneSelect } from "./zone-select";

const optionsOf = (options: Record<string, string>) =>
  Object.entries(options).map(([value, words]) => (
    <option key={value} value={value}>
      {words}
    </option>
  ));

/** The control for any entry of the settings registry. */
export function SettingControl({ setting }: { setting: SettingView }) {
  const state = useSetting(setting);
  return (
    <LinkedSetting name={setting.name}>
      <SettingField setting={setting} state={state} />
    </LinkedSetting>
  );
}

/** The same, with its value kept by the caller. */
export function SettingField({ setting, state }: { setting: SettingView; state: SettingState }) {
  const { value, save, error } = state;
  const field = { label: setting.label, help: setting.help, error };

  switch (setting.kind) {
    case "number":
      return <NumberControl setting={setting} {...state} />;
    case "slider":
      return <SliderControl setting={setting} {...state} />;
    case "list":
      return <ListControl setting={setting} {...state} />;
    case "toggle":
      return (
        <Field inline {...field}>
          <Switch checked={value === true} onCheckedChange={save} />
        </Field>
      );
    case "choice":
      return (
        <Field inline {...field}>
          <Select value={String(value)} onChange={(event) => save(event.target.value)}>
            {optionsOf(setting.options)}
          </Select>
        </Field>
      );
    case "slot": {
      const slot = String(value ?? "");
      const gone = slot && !(slot in setting.options) ? { [slot]: `Slot ${slot} (not available)` } : {};
      return (
        <Field {...field}>
          <Select value={slot} onChange={(event) => save(event.target.value || null)}>
            <option value="">{setting.unset}</option>
            {optionsOf({ ...setting.options, ...gone })}
          </Select>
        </Field>
      );
    }
    case "zone":
      return (
        <Field {...field}>
          <ZoneSelect value={String(value)} onChange={(event) => save(event.target.value)} />
        </Field>
      );
    case "time":
      return <TimeControl setting={setting} {...state} />;
    case "text":
      return <TextControl setting={setting} {...state} />;
  }
}
