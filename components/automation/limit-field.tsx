import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

export function LimitField({ usd }: { usd: number }) {
  return (
    <Field label="Spending limit (USD)" help="For all of it. Your other limits hold too.">
      <Input
        name="budgetUsd"
        type="number"
        inputMode="decimal"
        required
        min={0}
        max={1000}
        step="any"
        defaultValue={usd}
      />
    </Field>
  );
}

export const limitIn = (form: HTMLFormElement) => Number(new FormData(form).get("budgetUsd"));
