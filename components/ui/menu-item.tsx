import type { LucideIcon } from "lucide-react";
import { Button, type ButtonProps } from "./button";
import { cn } from "./cn";

/** One choice in a sheet. */
export function MenuItem({
  icon: Icon,
  label,
  help,
  className,
  ...props
}: ButtonProps & { icon: LucideIcon; label: string; help?: string }) {
  return (
    <Button
      variant="ghost"
      className={cn("min-h-12 w-full justify-start gap-3.5 px-3 text-left text-foreground", className)}
      {...props}
    >
      {!props.pending && <Icon aria-hidden />}
      <span>
        {label}
        {help && <span className="block font-normal text-muted-foreground text-sm">{help}</span>}
      </span>
    </Button>
  );
}
