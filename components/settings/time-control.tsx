import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { ControlProps } from "./use-setting";
import { useTyped } from "./use-typed";

export function TimeControl({ setting, value, save, error }: ControlProps<"time">) {
  const { text, setTyped, finish } = useTyped({ value, save });
  return (
    <Field inline label={setting.label} help={setting.help} error={error}>
      <Input
        type="time"
        className="w-36"
        value={text}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={({ target }) => finish(target.value)}
      />
    </Field>
  );
}
