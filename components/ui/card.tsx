import type { ComponentProps } from "react";
import { cn } from "./cn";

/** For a list of rows, pass `className="divide-y p-0"`. */
export function Card({ className, ...props }: ComponentProps<"div">) {
  return <div className={cn("rounded-2xl border bg-card p-4", className)} {...props} />;
}
