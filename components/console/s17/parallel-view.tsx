import { Card } from "@/components/ui/card";
import type { SubCoreView } from "@/engine/subcore/view";
import { onCircle } from "../charts/on-circle";

const RADIUS = 82;
/** Seeds that are at least this alike are joined by a line. */
const ALIKE = 0.98;

const LEVELS = [
  { name: "High", from: 1, fill: "fill-destructive", ink: "fill-background" },
  { name: "Mid", from: 0.5, fill: "fill-warning", ink: "fill-background" },
  { name: "Low", from: 0.01, fill: "fill-primary", ink: "fill-background" },
  { name: "Idle", from: 0, fill: "fill-input", ink: "fill-foreground" },
] as const;

const levelOf = (activation: number) => LEVELS.find(({ from }) => activation >= from) ?? LEVELS[3];

/** The shape of all the seeds at once. */
export function ParallelView({ view: { seeds, visual } }: { view: SubCoreView }) {
  const nodes = seeds.map((seed) => {
    const activation = visual.activations[seed.index] ?? 0;
    return { ...seed, ...onCircle(seed.index, seeds.length, RADIUS), activation, level: levelOf(activation) };
  });
  const pairs = nodes.flatMap((from, at) => nodes.slice(at + 1).map((to) => ({ from, to })));
  const active = nodes
    .filter(({ level }) => level.name !== "Idle")
    .sort((a, b) => b.activation - a.activation);
  const coherence = visual.coherence.toFixed(2);

  return (
    <Card className="grid items-center gap-4 sm:grid-cols-[3fr_2fr]">
      <svg
        role="img"
        aria-label={`The 17 seeds on a ring, ${active.length} of them active. Structural coherence: ${coherence}`}
        viewBox="-100 -100 200 200"
        textAnchor="middle"
        className="mx-auto w-full max-w-80"
      >
        <circle r={RADIUS} className="fill-none stroke-border" />
        {pairs
          .filter((_, at) => (visual.topology[at] ?? 0) >= ALIKE)
          .map(({ from, to }) => (
            <path
              key={`${from.prime} ${to.prime}`}
              d={`M${from.x} ${from.y}L${to.x} ${to.y}`}
              strokeWidth={0.5}
              className="stroke-primary/30"
            />
          ))}
        {nodes.map(({ prime, name, x, y, level }) => (
          <g key={prime} transform={`translate(${x} ${y})`}>
            <title>{`${name}: ${level.name}`}</title>
            <circle r={11} className={level.fill} />
            <text y={3.2} fontSize={9} className={`${level.ink} font-medium`}>
              {prime}
            </text>
          </g>
        ))}
        <circle r={34} className="fill-card" />
        <text fontSize={18} className="fill-foreground font-semibold tabular-nums">
          {coherence}
        </text>
        <text fontSize={8} className="fill-muted-foreground">
          <tspan x={0} y={12}>
            Structural
          </tspan>
          <tspan x={0} y={21}>
            coherence
          </tspan>
        </text>
      </svg>
      <div className="flex flex-col gap-2 text-sm">
        <p className="text-muted-foreground">
          {active.length > 0
            ? "Share of each seed's limit, over the last few minutes."
            : "Every seed has been idle for some minutes."}{" "}
          A line joins two that have moved alike.
        </p>
        <ul aria-label="Active seeds" className="flex flex-col gap-1">
          {active.map(({ prime, name, activation, level }) => (
            <li key={prime} className="flex items-center gap-2">
              <svg aria-hidden viewBox="-1 -1 2 2" className="size-2.5">
                <circle r={1} className={level.fill} />
              </svg>
              <span className="w-5 text-muted-foreground text-xs tabular-nums">{prime}</span>
              <span className="flex-1">{name}</span>
              <span className="tabular-nums">{Math.round(activation * 100)}%</span>
            </li>
          ))}
        </ul>
      </div>
    </Card>
  );
}
