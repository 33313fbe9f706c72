"use client";

import { useRouter } from "next/navigation";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { THEME_COOKIE, THEMES, type Theme } from "./theme";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

export function ThemePicker({ initial }: { initial: Theme }) {
  const router = useRouter();
  function choose(theme: string) {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP
    document.cookie = `${THEME_COOKIE}=${theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
    document.documentElement.dataset.theme = theme;
    router.refresh();
  }
  return (
    <Field label="Theme" inline>
      <Select defaultValue={initial} onChange={(event) => choose(event.target.value)}>
        {Object.entries(THEMES).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </Select>
    </Field>
  );
}
