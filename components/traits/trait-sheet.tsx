import { useRouter } from "next/navigation";
import { type SubmitEvent, useState } from "react";
import { addTraitAction, editTraitAction } from "@/app/(app)/account/traits/actions";
import { callAction } from "@/components/browser/call-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Sheet } from "@/components/ui/sheet";
import { Textarea } from "@/components/ui/textarea";
import type { TraitView } from "@/engine/traits/trait";
import { TRAIT_LIMITS } from "@/engine/traits/trait";

/** Without a `trait`, it adds one. */
export function TraitSheet({ trait, onClose }: { trait: TraitView | undefined; onClose(): void }) {
  const router = useRouter();
  const [text, setText] = useState(trait?.text ?? "");
  const [error, setError] = useState<string>();
  const [pending, setPending] = useState(false);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    setPending(true);
    const result = await callAction(
      trait ? editTraitAction({ id: trait.id, text }) : addTraitAction({ text }),
    );
    setPending(false);
    if (!result.ok) return setError(result.error.message);
    onClose();
    router.refresh();
  }

  return (
    <Sheet open onOpenChange={onClose} title={trait ? "Edit trait" : "Add a trait"}>
      <form onSubmit={submit} className="flex flex-col gap-4">
        <Field label="Trait" help="The agent is told it in every conversation." error={error}>
          <Textarea
            required
            data-autofocus
            dir="auto"
            maxLength={TRAIT_LIMITS.chars}
            placeholder="Prefers short answers"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </Field>
        <Button type="submit" pending={pending}>
          Save
        </Button>
      </form>
    </Sheet>
  );
}
