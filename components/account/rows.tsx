import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";

export function Rows({ children }: { children: ReactNode }) {
  return (
    <Card className="overflow-hidden p-0">
      <ul className="divide-y">{children}</ul>
    </Card>
  );
}

/** A thing, a line about it, and at most one control. */
export function Row({
  title,
  detail,
  children,
}: {
  title: string;
  detail?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <li className="flex min-h-16 items-center gap-3 px-4 py-3">
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium text-[0.9375rem]">{title}</p>
        {detail && <p className="text-muted-foreground text-sm">{detail}</p>}
      </div>
      {children}
    </li>
  );
}
