import type { ComponentProps } from "react";
import { cn } from "@/components/ui/cn";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { ControlProps } from "./use-setting";
import { useTyped } from "./use-typed";

const numberIn = (input: HTMLInputElement) => (input.value === "" ? null : input.valueAsNumber);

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

export function NumberControl({ setting, value, save, error, refuse, instant }: ControlProps<"number">) {
  const { label, help, min, max, unit, whole, optional } = setting;
  const range = `${min.toLocaleString("en")} to ${max.toLocaleString("en")} ${unit}`;
  const { text, setTyped, finish } = useTyped({ value, save });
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
        value={text}
        className={cn("text-right tabular-nums", max > 1_000_000 ? "w-36" : "w-28")}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        onChange={({ target }) => {
          setTyped(target.value);
          if (instant && target.validity.valid) void save(numberIn(target));
        }}
        onBlur={({ target }) =>
          target.validity.valid
            ? finish(numberIn(target))
            : refuse(`Not saved. Give ${whole ? "a whole number" : "an amount"} from ${range}.`)
        }
      />
    </Field>
  );
}
