import { Check } from "lucide-react";

interface CheckGroupProps<Value> {
  legend: string;
  help: string;
  options: readonly Value[];
  labelOf(value: Value): string;
  chosen: readonly Value[];
  onChange(chosen: Value[]): void;
}

/** Any number of a few choices, each a target that a thumb can hit. */
export function CheckGroup<Value extends string>(props: CheckGroupProps<Value>) {
  const { legend, help, options, labelOf, chosen, onChange } = props;
  const toggle = (value: Value) =>
    onChange(chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value]);
  return (
    <fieldset>
      <legend className="mb-1.5 font-medium text-sm">{legend}</legend>
      <div className="flex flex-wrap gap-2">
        {options.map((value) => (
          <label
            key={value}
            className="relative flex min-h-11 items-center gap-1.5 rounded-xl border border-input px-3 text-sm has-checked:border-primary has-checked:bg-primary/10"
          >
            <input
              type="checkbox"
              checked={chosen.includes(value)}
              onChange={() => toggle(value)}
              className="absolute -inset-px size-[calc(100%+2px)] cursor-pointer appearance-none rounded-xl"
            />
            {chosen.includes(value) && <Check aria-hidden className="size-4 text-primary" />}
            {labelOf(value)}
          </label>
        ))}
      </div>
      <p className="mt-1.5 text-muted-foreground text-sm">{help}</p>
    </fieldset>
  );
}
