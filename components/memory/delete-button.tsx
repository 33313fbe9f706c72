import { Trash2 } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { type Confirmation, ConfirmSheet } from "@/components/ui/confirm-sheet";

/** A bin that asks first. `label` says in full what it does. */
export function DeleteButton({ label, ...confirmation }: Confirmation & { label: string }) {
  const [open, setOpen] = useState(false);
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
      {open && <ConfirmSheet {...confirmation} onClose={() => setOpen(false)} />}
    </>
  );
}
