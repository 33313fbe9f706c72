import { type ComponentProps, type SubmitEvent, useState } from "react";
import { callAction } from "@/components/browser/call-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Sheet } from "@/components/ui/sheet";
import type { ActionResult } from "@/engine/errors";

interface LineSheetProps<Data> {
  /** The words of the button that opens it, and its title. */
  title: string;
  label: string;
  help?: string;
  verb: string;
  input: ComponentProps<typeof Input>;
  send(line: string): Promise<ActionResult<Data>>;
  onDone(data: Data): void;
}

/** A button, and the sheet in which it asks for one line. */
export function LineSheet<Data>({ title, label, help, verb, input, send, onDone }: LineSheetProps<Data>) {
  const [form, setForm] = useState<{ pending?: boolean; error?: string }>();

  async function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    setForm({ pending: true });
    const result = await callAction(send(String(new FormData(event.currentTarget).get("line"))));
    // A schema's complaint begins with the argument's name, which the user has never seen.
    setForm(result.ok ? undefined : { error: result.error.message.replace(/^[a-z]\w*: /, `${label}: `) });
    if (result.ok) onDone(result.data);
  }

  return (
    <>
      <Button variant="outline" size="sm" className="shrink-0" onClick={() => setForm({})}>
        {title}
      </Button>
      <Sheet open={form !== undefined} onOpenChange={() => setForm(undefined)} title={title}>
        <form onSubmit={submit} className="flex flex-col gap-4">
          <Field label={label} help={help} error={form?.error}>
            <Input required data-autofocus name="line" autoComplete="off" {...input} />
          </Field>
          <Button type="submit" pending={form?.pending}>
            {verb}
          </Button>
        </form>
      </Sheet>
    </>
  );
}
