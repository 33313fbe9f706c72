import { onCircle } from "../charts/on-circle";

const RADIUS = 70;
const LONGEST = 24;

interface NodeRingProps {
  values: readonly number[];
  figure: string;
  caption: string;
}

/** The 53 nodes, each a spoke that points outwards for a value above 0 and inwards for one below. */
export function NodeRing({ values, figure, caption }: NodeRingProps) {
  const peak = Math.max(...values.map(Math.abs)) || 1;
  const spokes = values.map((value, node) => ({
    node,
    value,
    from: onCircle(node, values.length, RADIUS),
    to: onCircle(node, values.length, RADIUS + (LONGEST * value) / peak),
  }));
  return (
    <svg
      role="img"
      aria-label={`The ring of ${values.length} nodes. ${caption}: ${figure}`}
      viewBox="-100 -100 200 200"
      className="mx-auto w-full max-w-64"
    >
      <circle r={RADIUS} className="fill-none stroke-border" />
      {spokes.map(({ node, value, from, to }) => (
        <line
          key={node}
          {...{ x1: from.x, y1: from.y, x2: to.x, y2: to.y }}
          strokeWidth={4}
          strokeLinecap="round"
          className={value < 0 ? "stroke-muted-foreground" : "stroke-primary"}
        >
          <title>{`Node ${node}: ${value}`}</title>
        </line>
      ))}
      <text y={2} textAnchor="middle" fontSize={18} className="fill-foreground font-semibold tabular-nums">
        {figure}
      </text>
      <text y={16} textAnchor="middle" fontSize={9.5} className="fill-muted-foreground">
        {caption}
      </text>
    </svg>
  );
}
