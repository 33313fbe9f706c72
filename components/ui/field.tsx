import { cloneElement, type ReactElement, type ReactNode, useId } from "react";
import { cn } from "./cn";

interface FieldProps {
  label: ReactNode;
  help?: ReactNode;
  error?: string | null;
  /** Puts a small control, such as a switch, beside its label. */
  inline?: boolean;
  className?: string;
  /** One control. It is given the id and descriptions that tie it to the texts. */
  children: ReactElement<{ id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean }>;
}

export function Field({ label, help, error, inline, className, children }: FieldProps) {
  const id = useId();
  const describedBy = [help && `${id}-help`, error && `${id}-error`].filter(Boolean).join(" ");
  return (
    <div className={cn("grid gap-x-4 gap-y-1.5", inline && "grid-cols-[1fr_auto] items-center", className)}>
      <label htmlFor={id} className="font-medium text-sm">
        {label}
      </label>
      {cloneElement(children, {
        id,
        "aria-describedby": describedBy || undefined,
        "aria-invalid": error ? true : undefined,
      })}
      {help && (
        <p id={`${id}-help`} className="col-span-full text-muted-foreground text-sm">
          {help}
        </p>
      )}
      {error && (
        <p id={`${id}-error`} role="alert" className="col-span-full text-destructive text-sm">
          {error}
        </p>
      )}
    </div>
  );
}
