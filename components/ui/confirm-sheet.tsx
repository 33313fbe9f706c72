import { useAction } from "@/components/browser/use-action";
import type { ActionResult } from "@/engine/errors";
import { Button } from "./button";
import { Sheet } from "./sheet";

export interface Confirmation {
  question: string;
  consequence: string;
  verb: string;
  remove(): Promise<ActionResult<unknown>>;
  onDone(): void;
}

/** Asks first, because a stray tap cannot be undone. */
export function ConfirmSheet({
  question,
  consequence,
  verb,
  remove,
  onDone,
  onClose,
}: Confirmation & { onClose(): void }) {
  const { pending, run } = useAction();
  function done() {
    onClose();
    onDone();
  }
  return (
    <Sheet open onOpenChange={onClose} title={question} description={consequence}>
      <Button variant="destructive" className="w-full" pending={pending} onClick={() => run(remove(), done)}>
        {verb}
      </Button>
    </Sheet>
  );
}
