import type { ReactNode } from "react";

interface Stat {
  label: string;
  value: ReactNode;
  /** A line or a sparkline under the figure. */
  detail?: ReactNode;
}

/** Headline figures, two abreast on a phone. */
export function Stats({ stats }: { stats: readonly Stat[] }) {
  return (
    <dl className="grid grid-cols-2 gap-3 sm:grid-cols-[repeat(auto-fit,minmax(9rem,1fr))]">
      {stats.map(({ label, value, detail }) => (
        <div key={label} className="min-w-0 rounded-2xl border bg-card p-3.5 max-sm:odd:last:col-span-2">
          <dt className="text-muted-foreground text-sm">{label}</dt>
          <dd className="wrap-anywhere mt-0.5 font-semibold text-xl tabular-nums">{value}</dd>
          {detail && <dd className="mt-1 text-muted-foreground text-xs">{detail}</dd>}
        </div>
      ))}
    </dl>
  );
}
