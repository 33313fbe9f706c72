import type { ComponentProps } from "react";
import { useHydrated } from "@/components/browser/use-hydrated";
import { Select } from "@/components/ui/select";

export function ZoneSelect(props: ComponentProps<typeof Select> & { value: string }) {
  // The server's list of zones is not the browser's.
  const known = useHydrated() ? Intl.supportedValuesOf("timeZone") : [];
  return (
    <Select {...props}>
      {[...new Set(["UTC", props.value, ...known])].sort().map((zone) => (
        <option key={zone} value={zone}>
          {zone.replaceAll("_", " ")}
        </option>
      ))}
    </Select>
  );
}
