"use client";

import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Button } from "./button";
import { cn } from "./cn";

interface SheetProps {
  open: boolean;
  onOpenChange(open: boolean): void;
  title: ReactNode;
  description?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** Rises from the bottom of a phone and is centred on a wide screen. Its content exists only while open. */
export function Sheet({ open, ...props }: SheetProps) {
  return open ? <OpenSheet {...props} /> : null;
}

function OpenSheet({ onOpenChange, title, description, className, children }: Omit<SheetProps, "open">) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const pressedBackdrop = useRef(false);

  // A native modal dialog brings the focus trap, Escape and Android's Back gesture.
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    (element?.querySelector<HTMLElement>("[data-autofocus]") ?? element)?.focus();
    return () => element?.close();
  }, []);

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape is the keyboard's tap on the backdrop
    <dialog
      ref={dialog}
      tabIndex={-1}
      aria-labelledby={id}
      onClose={(event) => event.target === dialog.current && !dialog.current.open && onOpenChange(false)}
      onPointerDown={(event) => {
        pressedBackdrop.current = event.target === dialog.current;
      }}
      onClick={(event) => pressedBackdrop.current && event.target === dialog.current && onOpenChange(false)}
      className="mx-auto mt-auto mb-[var(--keyboard-height,0px)] max-h-[calc(var(--visible-height,100dvh)*0.9)] w-full max-w-lg animate-sheet flex-col rounded-t-3xl border-t bg-card text-left text-foreground outline-none backdrop:bg-black/55 open:flex md:mb-auto md:animate-rise md:rounded-2xl md:border"
    >
      <div className="flex items-start gap-2 pt-3 pr-2 pl-5">
        <div className="min-w-0 flex-1 pt-2.5 pb-2">
          <h2 id={id} className="wrap-anywhere font-semibold text-[1.0625rem] leading-6">
            {title}
          </h2>
          {description && <p className="mt-1 text-muted-foreground text-sm">{description}</p>}
        </div>
        <Button variant="ghost" size="icon" aria-label="Close" onClick={() => onOpenChange(false)}>
          <X />
        </Button>
      </div>
      <div
        className={cn(
          "min-h-0 overflow-y-auto overscroll-contain px-5 pt-2 pb-[max(1.25rem,env(safe-area-inset-bottom))]",
          className,
        )}
      >
        {children}
      </div>
    </dialog>
  );
}
