"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";

interface SheetButtonProps {
  label: string;
  /** Of the sheet, and the button's full name. */
  title: string;
  description?: string;
  onClose?(): void;
  children(close: () => void): ReactNode;
}

/** A row's button, and the sheet that it opens. */
export function SheetButton({ label, title, description, onClose, children }: SheetButtonProps) {
  const [open, setOpen] = useState(false);
  function close() {
    setOpen(false);
    onClose?.();
  }
  return (
    <>
      <Button variant="outline" size="sm" aria-label={title} onClick={() => setOpen(true)}>
        {label}
      </Button>
      <Sheet {...{ open, title, description }} onOpenChange={close}>
        {children(close)}
      </Sheet>
    </>
  );
}
