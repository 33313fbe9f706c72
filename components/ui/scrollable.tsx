import type { ComponentProps } from "react";
import { cn } from "./cn";

export function Scrollable({ className, ...props }: ComponentProps<"div">) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
  return <div tabIndex={0} className={cn("overflow-auto -outline-offset-2", className)} {...props} />;
}
