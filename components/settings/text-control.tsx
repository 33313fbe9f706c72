import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/textarea";
import type { ControlProps } from "./use-setting";
import { useTyped } from "./use-typed";

const ONE_LINE_CHARS = 200;

export function TextControl({ setting, value, save, error, instant }: ControlProps<"text">) {
  const { text, setTyped, finish } = useTyped({ value, save });
  return (
    <Field label={setting.label} help={setting.help} error={error}>
      <Textarea
        dir="auto"
        className={setting.maxChars > ONE_LINE_CHARS ? "min-h-24" : undefined}
        value={text}
        onChange={({ target }) => (instant ? save(target.value) : setTyped(target.value))}
        onBlur={({ target }) => finish(target.value)}
      />
    </Field>
  );
}
