import type { ReactNode } from "react";
import { ShareBar } from "@/components/spend/share-bar";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { formatCount, formatDuration, formatPrice } from "@/components/why/format";
import { DIRECTIVE_NAMES, DIRECTIVES } from "@/engine/edcm/directive";
import { METRIC_NAMES, metricLabel } from "@/engine/edcm/metric";
import { OPERATOR_CLASSES, OPERATOR_LIMITS, OPERATORS } from "@/engine/edcm/operators";
import type { Comparison, Side } from "@/engine/replay/comparison";

type Row = [label: string, cell: (side: Side) => ReactNode];

function Table({ rows, comparison: { original, replay } }: { rows: Row[]; comparison: Comparison }) {
  return (
    <Card className="px-4 py-1">
      <table className="w-full table-fixed text-sm">
        <thead className="text-muted-foreground text-xs">
          <tr className="*:pt-2.5 *:pb-1.5 *:font-normal">
            <th scope="col">
              <span className="sr-only">Figure</span>
            </th>
            {["Original", "Replay"].map((name) => (
              <th key={name} scope="col" className="w-[28%] text-right">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([label, cell]) => (
            <tr key={label} className="wrap-anywhere border-t *:py-2.5">
              <th scope="row" className="text-left font-normal">
                {label}
              </th>
              <td className="pl-3 text-right tabular-nums">{cell(original)}</td>
              <td className="pl-3 text-right tabular-nums">{cell(replay)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

const directivesOf = ({ directives }: Side) =>
  DIRECTIVE_NAMES.flatMap((name) => (directives.includes(name) ? DIRECTIVES[name].name : [])).join(", ") ||
  "None";

const USE: Row[] = [
  ["Cost", formatPrice],
  ["Time in the model", ({ modelMs }) => formatDuration(modelMs)],
  ["Tokens in", ({ inputTokens }) => formatCount(inputTokens)],
  ["Tokens out", ({ outputTokens }) => formatCount(outputTokens)],
  ["Tool calls", ({ calls }) => calls.length],
  ["Directives", directivesOf],
];

function Reading({ value }: { value: number | undefined }) {
  if (value === undefined) return <span className="text-muted-foreground">n/a</span>;
  return (
    <div className="flex flex-col gap-1">
      {value.toFixed(2)}
      <ShareBar share={value} />
    </div>
  );
}

const READINGS = METRIC_NAMES.map(
  (name): Row => [metricLabel(name), ({ metrics }) => <Reading value={metrics[name]} />],
);

export const UseTable = (props: { comparison: Comparison }) => <Table rows={USE} {...props} />;
export const MetricTable = (props: { comparison: Comparison }) => <Table rows={READINGS} {...props} />;

const DECISIONS = {
  merge: { words: "Alike (merge)", variant: "success" },
  softfork: { words: "Somewhat apart (softfork)", variant: "warning" },
  fork: { words: "Far apart (fork)", variant: "destructive" },
} as const;

export function OperatorDistance({ operators }: Pick<Comparison, "operators">) {
  if (!operators) {
    return (
      <Card className="text-muted-foreground text-sm">
        One of the answers has none of the words that this counts.
      </Card>
    );
  }
  const { words, variant } = DECISIONS[operators.decision];
  const contested = OPERATORS.find((name) => name === operators.contested);
  return (
    <Card className="text-sm">
      <p className="flex flex-wrap items-center gap-3">
        <span className="font-semibold text-xl tabular-nums">{operators.delta.toFixed(2)}</span>
        <Badge variant={variant}>{words}</Badge>
      </p>
      <p className="mt-1.5 text-muted-foreground">
        Up to {OPERATOR_LIMITS.merge} is a merge, and above {OPERATOR_LIMITS.softfork} a fork.
        {contested &&
          operators.delta > 0 &&
          ` They differ most in ${OPERATOR_CLASSES[contested].toLowerCase()}.`}
      </p>
    </Card>
  );
}
