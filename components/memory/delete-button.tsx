import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";
import type { ActionResult } from "@/engine/errors";

interface DeleteButtonProps {
  /** What it does, in full. */
  label: string;
  verb: string;
  question: string;
  consequence: string;
  remove(): Promise<ActionResult<unknown>>;
  onDone(): void;
}

/** A bin that asks first. */
export function DeleteButton({ label, verb, question, consequence, remove, onDone }: DeleteButtonProps) {
  const [open, setOpen] = useState(false);
  const { pending, run } = useAction();
  function done() {
    setOpen(false);
    onDone();
  }
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label={label}
        className="[&_svg]:size-4"
        onClick={() => setOpen(true)}
      >
        <Trash2 />
      </Button>
      <Sheet open={open} onOpenChange={setOpen} title={question} description={consequence}>
        <Button
          variant="destructive"
          className="w-full"
          pending={pending}
          onClick={() => run(remove(), done)}
        >
          {verb}
        </Button>
      </Sheet>
    </>
  );
}
