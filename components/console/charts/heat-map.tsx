import { Fragment } from "react";

interface HeatMapProps {
  /** What it shows, for whoever cannot see it. */
  label: string;
  rows: readonly { name: string; values: readonly number[] }[];
  columns: readonly string[];
  /** The values of the faintest and the strongest cell. By default, the least and the most. */
  scale?: readonly [number, number];
}

const figure = (value: number) => String(Number(value.toPrecision(2)));

export function HeatMap({ label, rows, columns, scale }: HeatMapProps) {
  const all = rows.flatMap(({ values }) => values);
  const [least, most] = scale ?? [Math.min(...all), Math.max(...all)];
  const strength = (value: number) => (most > least ? Math.min((value - least) / (most - least), 1) : 0.3);
  return (
    <div
      role="img"
      aria-label={label}
      className="grid items-center gap-0.5 text-muted-foreground text-xs tabular-nums"
      style={{ gridTemplateColumns: `auto repeat(${columns.length}, minmax(0, 1fr))` }}
    >
      <span />
      {columns.map((column) => (
        <span key={column} className="pb-0.5 text-center">
          {column}
        </span>
      ))}
      {rows.map(({ name, values }) => (
        <Fragment key={name}>
          <span className="pr-2">{name}</span>
          {columns.map((column, at) => (
            <span
              key={column}
              title={`${name}, ${column}: ${figure(values[at] ?? 0)}`}
              className="h-5 rounded-sm bg-primary"
              style={{ opacity: (0.07 + 0.93 * strength(values[at] ?? 0)).toFixed(2) }}
            />
          ))}
        </Fragment>
      ))}
      <span className="col-span-full mt-2 flex items-center justify-end gap-2">
        {figure(least)}
        <span className="h-2 w-20 rounded-full bg-linear-to-r from-primary/7 to-primary" />
        {figure(most)}
      </span>
    </div>
  );
}
