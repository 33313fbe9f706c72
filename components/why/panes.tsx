import type { ReactNode } from "react";
import { Scrollable } from "@/components/ui/scrollable";

/** What a step opens to. */
export function Panes({ children }: { children: ReactNode }) {
  return <div className="mt-1 mb-2 divide-y rounded-xl border bg-background text-sm">{children}</div>;
}

export function Pane({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="px-3 py-2.5">
      <h3 className="mb-1.5 text-muted-foreground text-xs">{title}</h3>
      {children}
    </div>
  );
}

/** Somebody's words, as they were written. */
export function Words({ children }: { children: string }) {
  return (
    <Scrollable dir="auto" className="wrap-anywhere max-h-60 whitespace-pre-wrap">
      {children}
    </Scrollable>
  );
}
