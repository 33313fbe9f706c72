import type { ComponentProps } from "react";
import { cn } from "@/components/ui/cn";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { ControlProps } from "./use-setting";

function DollarInput({ className, ...props }: ComponentProps<"input">) {
  return (
    <div className="relative flex items-center">
      <span aria-hidden className="pointer-events-none absolute left-3.5 text-muted-foreground">
        $
      </span>
      <Input {...props} className={cn(className, "pl-7")} />
    </div>
  );
}

export function NumberControl({ setting, save, error, refuse }: ControlProps<"number">) {
  const { label, help, min, max, unit, whole, optional } = setting;
  const range = `${min.toLocaleString("en")} to ${max.toLocaleString("en")} ${unit}`;
  const Control = unit === "USD" ? DollarInput : Input;
  return (
    <Field
      inline
      label={label}
      help={`${help} From ${range}${optional ? ", or empty for none" : ""}.`}
      error={error}
    >
      <Control
        type="number"
        inputMode={whole ? "numeric" : "decimal"}
        step={whole ? 1 : "any"}
        enterKeyHint="done"
        required={!optional}
        placeholder={optional ? "None" : undefined}
        min={min}
        max={max}
        defaultValue={String(setting.value ?? "")}
        className={cn("text-right tabular-nums", max > 1_000_000 ? "w-36" : "w-28")}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        onBlur={({ target }) =>
          target.validity.valid
            ? save(target.value === "" ? null : target.valueAsNumber)
            : refuse(`Not saved. Give ${whole ? "a whole number" : "an amount"} from ${range}.`)
        }
      />
    </Field>
  );
}
