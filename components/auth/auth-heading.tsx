import type { ReactNode } from "react";

export function AuthHeading({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <header className="text-center">
      <h1 className="font-semibold text-2xl tracking-tight">{title}</h1>
      {children && <p className="mt-2 text-balance text-[0.9375rem] text-muted-foreground">{children}</p>}
    </header>
  );
}
