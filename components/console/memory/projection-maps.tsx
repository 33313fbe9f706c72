import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import type { Projections } from "@/engine/seeds/projections";
import { NODES } from "@/engine/tensor/exchange";

const SHADES = [1, 2, 3, 4];
const FILLS = [
  { sign: 1, className: "fill-primary" },
  { sign: -1, className: "fill-warning" },
];

/** One path for each shade: an element for each of the 583 cells would be most of the page. */
function SignedMap({ title, rows }: { title: string; rows: readonly number[][] }) {
  const most = Math.max(...rows.flat().map(Math.abs)) || 1;
  const cellsOf = (level: number) =>
    rows
      .flatMap((row, y) =>
        row.flatMap((value, x) =>
          Math.sign(value) * Math.ceil((SHADES.length * Math.abs(value)) / most) === level
            ? `M${x} ${y}h.9v.9h-.9z`
            : [],
        ),
      )
      .join("");
  return (
    <figure className="flex flex-col gap-2 text-sm">
      <figcaption className="flex justify-between gap-3">
        {title}
        <span className="flex items-center gap-2 text-muted-foreground text-xs tabular-nums">
          −{most.toPrecision(1)}
          <span className="h-2 w-14 rounded-full bg-linear-to-r from-warning via-transparent to-primary" />
          {most.toPrecision(1)}
        </span>
      </figcaption>
      <svg role="img" aria-label={`${title}: 11 rows by 53 nodes`} viewBox={`0 0 ${NODES} ${rows.length}`}>
        {FILLS.flatMap(({ sign, className }) =>
          SHADES.map((shade) => (
            <path
              key={sign * shade}
              d={cellsOf(sign * shade)}
              className={className}
              opacity={shade / SHADES.length}
            />
          )),
        )}
      </svg>
    </figure>
  );
}

export function ProjectionMaps({ projections }: { projections: Projections }) {
  const out = projections.in.map((_, weight) => projections.out.map((row) => row[weight] ?? 0));
  return (
    <Section
      title="Projections"
      description="How the seeds reach the 53 working nodes, and the nodes the seeds' 11 weights. They are random, and change only with an import or a rollback."
    >
      <Card className="flex flex-col gap-5">
        <SignedMap title="In" rows={projections.in} />
        <SignedMap title="Out" rows={out} />
      </Card>
    </Section>
  );
}
