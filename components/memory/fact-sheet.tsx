import { type FormEvent, useState } from "react";
import { editFactAction, saveFactAction } from "@/app/(app)/account/memory/actions";
import { callAction } from "@/components/browser/call-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Sheet } from "@/components/ui/sheet";
import { Textarea } from "@/components/ui/textarea";
import { toast } from "@/components/ui/toast";
import { FACT_LIMITS } from "@/engine/memory/fact";

interface FactSheetProps {
  /** Absent for a new one. */
  fact?: { id: string; text: string; topic?: string | null; superseded?: boolean };
  onSaved(): void;
  onClose(): void;
}

export function FactSheet({ fact, onSaved, onClose }: FactSheetProps) {
  const [text, setText] = useState(fact?.text ?? "");
  const [topic, setTopic] = useState(fact?.topic ?? "");
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string>();

  async function save() {
    if (fact) return callAction(editFactAction({ id: fact.id, text, topic }));
    const result = await callAction(saveFactAction({ text, topic }));
    if (result.ok && !result.data.isNew) toast("That was remembered already.");
    if (result.ok && result.data.superseded[0]) toast(`It supersedes “${result.data.superseded[0].text}”.`);
    return result;
  }

  async function submit(event: FormEvent) {
    event.preventDefault();
    setPending(true);
    const result = await save();
    setPending(false);
    if (!result.ok) return setError(result.error.message.replace(/^text: /, "It "));
    onSaved();
    onClose();
  }

  return (
    <Sheet
      open
      onOpenChange={onClose}
      title={fact ? "Edit the fact" : "Add a fact"}
      description={fact?.superseded && "A newer fact has superseded this one. Saving it puts it back in use."}
    >
      <form onSubmit={submit} className="grid gap-4">
        <Field label="Fact" error={error}>
          <Textarea
            data-autofocus
            dir="auto"
            value={text}
            placeholder="I am allergic to peanuts"
            onChange={(event) => setText(event.target.value)}
          />
        </Field>
        <Field label="Topic (optional)" help="A newer fact with the same topic supersedes this one.">
          <Input
            dir="auto"
            value={topic}
            maxLength={FACT_LIMITS.topicChars}
            onChange={(event) => setTopic(event.target.value)}
          />
        </Field>
        <Button type="submit" pending={pending} disabled={!text.trim()}>
          Save
        </Button>
      </form>
    </Sheet>
  );
}
