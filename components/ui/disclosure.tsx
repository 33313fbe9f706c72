"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cn } from "./cn";

interface DisclosureProps {
  summary: ReactNode;
  /** For the line that is tapped. */
  className?: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** One line that opens on a tap. What it holds is not rendered until then. */
export function Disclosure({ summary, className, startsOpen = false, children }: DisclosureProps) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className={cn(
          "-outline-offset-2 flex min-h-11 w-full items-center gap-2 rounded-lg text-left text-muted-foreground text-sm transition-colors hover:text-foreground",
          className,
        )}
      >
        {summary}
        <ChevronRight
          aria-hidden
          className={cn("size-3.5 shrink-0 transition-transform", open && "rotate-90")}
        />
      </button>
      {open && children}
    </div>
  );
}
