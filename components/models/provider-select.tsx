import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import type { ProviderView } from "@/engine/model/slot";
import type { SlotForm } from "./use-slot-form";

/** Several of the user's own providers may speak one protocol. */
const optionOf = ({ id, name, listed }: ProviderView) => (listed?.baseUrl ? `${id}:${name}` : id);

export function ProviderSelect({ form, providers }: { form: SlotForm; providers: ProviderView[] }) {
  return (
    <Field label="Provider" help={form.values.provider.listed?.notes}>
      <Select
        value={optionOf(form.values.provider)}
        onChange={({ target }) =>
          form.chooseProvider(providers[target.selectedIndex] ?? form.values.provider)
        }
      >
        {providers.map((provider) => (
          <option key={optionOf(provider)} value={optionOf(provider)}>
            {provider.name}
          </option>
        ))}
      </Select>
    </Field>
  );
}
