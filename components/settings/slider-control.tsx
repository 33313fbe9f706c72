import { Field } from "@/components/ui/field";
import { useDragged } from "./use-dragged";
import type { ControlProps } from "./use-setting";

export function SliderControl({ setting, value, save, error, instant }: ControlProps<"slider">) {
  const { label, help, min, max, step } = setting;
  const [dragged, setDragged] = useDragged(save);
  const shown = dragged ?? Number(value);
  const words = (number: number) => number.toFixed(step === 1 ? 0 : 2);

  return (
    <Field
      label={
        <span className="flex justify-between gap-3">
          {label}
          <span aria-hidden className="tabular-nums">
            {words(shown)}
          </span>
        </span>
      }
      help={`${help} From ${min} to ${max}; ${words(setting.default)} at first.`}
      error={error}
      className="gap-y-0"
    >
      <input
        type="range"
        min={min}
        max={max}
        step={step}
        value={shown}
        onChange={({ target }) => (instant ? save : setDragged)(target.valueAsNumber)}
        className="h-11 w-full touch-pan-y accent-primary disabled:opacity-50"
      />
    </Field>
  );
}
