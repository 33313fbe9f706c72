import { CircleAlert, CircleCheck, Info } from "lucide-react";
import type { ComponentProps } from "react";
import { cn } from "./cn";

const VARIANTS = {
  default: { Icon: Info, box: "bg-muted", icon: "text-muted-foreground" },
  success: { Icon: CircleCheck, box: "bg-success/10", icon: "text-success" },
  destructive: { Icon: CircleAlert, box: "bg-destructive/10", icon: "text-destructive" },
};

type AlertProps = ComponentProps<"div"> & { variant?: keyof typeof VARIANTS };

/** The outcome of something that the person just did, such as sending a form. */
export function Alert({ variant = "default", className, children, ...props }: AlertProps) {
  const { Icon, box, icon } = VARIANTS[variant];
  return (
    <div
      role={variant === "destructive" ? "alert" : "status"}
      className={cn("flex gap-2.5 rounded-xl px-3.5 py-3 text-sm", box, className)}
      {...props}
    >
      <Icon aria-hidden className={cn("mt-0.5 size-4 shrink-0", icon)} />
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
    </div>
  );
}
