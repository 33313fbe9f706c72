"use client";

import { useRouter } from "next/navigation";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { placeAddress } from "@/engine/resolver/place";

interface Named {
  scope: string;
  label: string;
}

interface PlacePickerProps {
  places: (Named & { group: string; bindings: number })[];
  current: Named;
  wider: Named[];
}

export function PlacePicker({ places, current, wider }: PlacePickerProps) {
  const router = useRouter();
  const groups = [...new Set(places.map(({ group }) => group))];
  const inherits = `It takes over what is set for: ${wider.map(({ label }) => label).join(", ")}.`;
  return (
    <Field
      label="Place"
      help={wider.length > 0 ? inherits : "What you turn on here opens nothing private in a room."}
    >
      <Select
        key={current.scope}
        defaultValue={current.scope}
        onChange={({ target }) => router.push(placeAddress(target.value))}
      >
        {!places.some(({ scope }) => scope === current.scope) && (
          <option value={current.scope}>{current.label}</option>
        )}
        {groups.map((name) => (
          <optgroup key={name} label={name}>
            {places
              .filter(({ group }) => group === name)
              .map(({ scope, label, bindings }) => (
                <option key={scope} value={scope}>
                  {bindings > 0 ? `${label} (${bindings} set)` : label}
                </option>
              ))}
          </optgroup>
        ))}
      </Select>
    </Field>
  );
}
