"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { Fragment } from "react";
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

const Wider = ({ places }: { places: Named[] }) => (
  <span className="wrap-anywhere">
    It follows what is set for{" "}
    {places.map(({ scope, label }, at) => (
      <Fragment key={scope}>
        {at > 0 && ", then "}
        <Link href={placeAddress(scope)} prefetch={false} className="underline underline-offset-2">
          <bdi>{label}</bdi>
        </Link>
      </Fragment>
    ))}
    .
  </span>
);

export function PlacePicker({ places, current, wider }: PlacePickerProps) {
  const router = useRouter();
  const groups = [...new Set(places.map(({ group }) => group))];
  return (
    <Field
      label="Place"
      help={
        wider.length > 0 ? <Wider places={wider} /> : "What you turn on here opens nothing private in a room."
      }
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
        <option disabled>A group chat is listed once you have spoken to the agent in it</option>
      </Select>
    </Field>
  );
}
