import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { ControlProps } from "./use-setting";

export function NumberControl({ setting, save, error, refuse }: ControlProps<"number">) {
  const { label, help, min, max, unit, whole, optional } = setting;
  const range = `${min.toLocaleString("en")} to ${max.toLocaleString("en")} ${unit}`;
  return (
    <Field
      inline
      label={label}
      help={`${help} From ${range}${optional ? ", or empty for none" : ""}.`}
      error={error}
    >
      <Input
        type="number"
        inputMode={whole ? "numeric" : "decimal"}
        step={whole ? 1 : "any"}
        enterKeyHint="done"
        required={!optional}
        placeholder={optional ? "None" : undefined}
        min={min}
        max={max}
        defaultValue={String(setting.value ?? "")}
        className="w-28 text-right tabular-nums"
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
