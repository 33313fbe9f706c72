import { useEffect, useRef, useState } from "react";
import { Field } from "@/components/ui/field";
import type { ControlProps } from "./use-setting";

const SAVE_AFTER_MS = 400;

export function SliderControl({ setting, value, save, error, instant }: ControlProps<"slider">) {
  const { label, help, min, max, step } = setting;
  const [dragged, setDragged] = useState<number>();
  const shown = dragged ?? Number(value);
  const words = (number: number) => number.toFixed(step === 1 ? 0 : 2);

  // Saved once it rests, or the page is left: arrow keys and a dragging thumb would each save every step.
  const flush = useRef(() => {});
  flush.current = () => {
    if (dragged === undefined) return;
    void save(dragged);
    setDragged(undefined);
  };
  useEffect(() => {
    if (dragged === undefined) return;
    const timer = setTimeout(() => flush.current(), SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [dragged]);
  useEffect(() => () => flush.current(), []);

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
