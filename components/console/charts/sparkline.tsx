import { cn } from "@/components/ui/cn";

interface SparklineProps {
  /** Oldest first. */
  values: readonly number[];
  /** What it shows, for whoever cannot see it. */
  label: string;
  /** The top of the scale, which starts at 0. By default, the largest value. */
  max?: number;
  /** Drawn as a dashed line. */
  threshold?: number;
  className?: string;
}

const WIDTH = 100;
const HEIGHT = 30;

export function Sparkline({
  values,
  label,
  max = Math.max(...values),
  threshold,
  className,
}: SparklineProps) {
  const y = (value: number) =>
    (HEIGHT - 1 - Math.min(max > 0 ? value / max : 0, 1) * (HEIGHT - 2)).toFixed(1);
  const drawn = values.length === 1 ? [...values, ...values] : values;
  const points = drawn
    .map((value, at) => `${((at * WIDTH) / (drawn.length - 1)).toFixed(1)},${y(value)}`)
    .join(" ");
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      preserveAspectRatio="none"
      className={cn("h-10 w-full text-primary *:[vector-effect:non-scaling-stroke]", className)}
    >
      {threshold !== undefined && (
        <line x2={WIDTH} y1={y(threshold)} y2={y(threshold)} strokeDasharray="3 3" className="stroke-input" />
      )}
      {points && (
        <polygon points={`0,${HEIGHT} ${points} ${WIDTH},${HEIGHT}`} className="fill-current opacity-10" />
      )}
      <polyline
        points={points}
        strokeWidth={1.5}
        strokeLinejoin="round"
        className="fill-none stroke-current"
      />
    </svg>
  );
}
