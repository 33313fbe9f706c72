"use client";

import { useRouter } from "next/navigation";
import { startTransition, useOptimistic } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { applyTheme } from "./apply-theme";
import { THEMES, type Theme } from "./theme";

export function ThemePicker({ theme }: { theme: Theme }) {
  const router = useRouter();
  // The palette can change it too, which comes back as a new `theme`.
  const [shown, show] = useOptimistic<string>(theme);
  function choose(chosen: string) {
    applyTheme(chosen);
    startTransition(() => {
      show(chosen);
      router.refresh();
    });
  }
  return (
    <Field label="Theme" inline>
      <Select value={shown} onChange={(event) => choose(event.target.value)}>
        {Object.entries(THEMES).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </Select>
    </Field>
  );
}
