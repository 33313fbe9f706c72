import type { ComponentProps } from "react";
import { cn } from "./cn";

/** 16 px text: iOS zooms in on anything smaller. */
export const controlClasses =
  "min-h-11 w-full min-w-0 rounded-xl border border-input bg-background px-3.5 text-base text-foreground placeholder:text-muted-foreground focus-visible:-outline-offset-1 disabled:opacity-50 aria-invalid:border-destructive aria-invalid:outline-destructive";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input className={cn(controlClasses, className)} {...props} />;
}
