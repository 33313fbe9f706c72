import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import type { ProviderView } from "@/engine/model/slot";
import type { SlotForm } from "./use-slot-form";

export function ProviderSelect({ form, providers }: { form: SlotForm; providers: ProviderView[] }) {
  return (
    <Field label="Provider">
      <Select
        value={form.values.provider.id}
        onChange={({ target }) =>
          form.chooseProvider(providers[target.selectedIndex] ?? form.values.provider)
        }
      >
        {providers.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
    </Field>
  );
}
