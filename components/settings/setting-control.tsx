"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { updateSettingsAction } from "@/app/(app)/account/agent/actions";
import { callAction } from "@/components/browser/call-action";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Switch } from "@/components/ui/switch";
import { Textarea } from "@/components/ui/textarea";
import { toast } from "@/components/ui/toast";
import type { SettingView } from "@/engine/settings/registry";

/** The control for any entry of the settings registry. */
export function SettingControl({ setting }: { setting: SettingView }) {
  const router = useRouter();
  const [saved, setSaved] = useState<string | number | boolean>(setting.value);
  const [error, setError] = useState<string>();
  const { name, label, help } = setting;

  async function save(value: typeof saved) {
    setError(undefined);
    if (value === saved) return;
    setSaved(value);
    const result = await callAction(updateSettingsAction({ [name]: value }));
    if (result.ok) {
      toast("Saved");
      router.refresh();
    } else {
      setSaved(saved);
      setError(result.error.message);
    }
  }

  if (setting.kind === "toggle") {
    return (
      <Field inline label={label} help={help} error={error}>
        <Switch checked={saved === true} onCheckedChange={save} />
      </Field>
    );
  }

  if (setting.kind === "choice") {
    return (
      <Field inline label={label} help={help} error={error}>
        <Select value={String(saved)} onChange={(event) => save(event.target.value)}>
          {Object.entries(setting.options).map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </Select>
      </Field>
    );
  }

  if (setting.kind === "text") {
    return (
      <Field label={label} help={help} error={error}>
        <Textarea
          rows={4}
          dir="auto"
          defaultValue={String(setting.value)}
          onBlur={({ target }) => save(target.value)}
        />
      </Field>
    );
  }

  const { min, max, unit, whole } = setting;
  const range = `${min.toLocaleString("en")} to ${max.toLocaleString("en")} ${unit}`;
  return (
    <Field inline label={label} help={`${help} From ${range}.`} error={error}>
      <Input
        type="number"
        inputMode={whole ? "numeric" : "decimal"}
        step={whole ? 1 : "any"}
        enterKeyHint="done"
        required
        min={min}
        max={max}
        defaultValue={String(setting.value)}
        className="w-28 text-right tabular-nums"
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        onBlur={({ target }) =>
          target.validity.valid
            ? save(target.valueAsNumber)
            : setError(`Not saved. Give ${whole ? "a whole number" : "an amount"} from ${range}.`)
        }
      />
    </Field>
  );
}
