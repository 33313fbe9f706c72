import { type ReactNode, useId } from "react";

interface SectionProps {
  title: string;
  /** Lets a link jump to it. */
  anchor?: string;
  description?: ReactNode;
  /** A control beside the title. */
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, anchor, description, action, children }: SectionProps) {
  const id = useId();
  return (
    <section id={anchor} aria-labelledby={id} className="flex flex-col gap-3">
      <div className="flex items-end justify-between gap-3 px-1">
        <div className="min-w-0">
          <h2 id={id} className="font-semibold">
            {title}
          </h2>
          {description && <p className="mt-0.5 text-muted-foreground text-sm">{description}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
