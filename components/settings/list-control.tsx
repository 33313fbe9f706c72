import { X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import type { ControlProps } from "./use-setting";

/** Names in the order in which they were added. */
export function ListControl({ setting, value, setListed, error }: ControlProps<"list">) {
  const { label, help, options, most } = setting;
  const names = Array.isArray(value) ? value : [];
  const others = Object.entries(options).filter(([name]) => !names.includes(name));
  return (
    <div className="space-y-2">
      <Field label={label} help={help} error={error}>
        <Select
          value=""
          disabled={others.length === 0 || names.length >= most}
          onChange={(event) => setListed(event.target.value, true)}
        >
          <option value="">Add one…</option>
          {others.map(([name, words]) => (
            <option key={name} value={name}>
              {words}
            </option>
          ))}
        </Select>
      </Field>
      {names.length > 0 && (
        <ol aria-label={`${label}: chosen`}>
          {names.map((name, at) => (
            <li key={name} className="flex items-center gap-2 text-sm">
              <span className="text-muted-foreground tabular-nums">{at + 1}.</span>
              <span className="min-w-0 flex-1 truncate">{options[name] ?? `${name} (not available)`}</span>
              <Button
                variant="ghost"
                size="icon"
                aria-label={`Remove ${options[name] ?? name}`}
                onClick={() => setListed(name, false)}
              >
                <X />
              </Button>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
