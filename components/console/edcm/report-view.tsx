import { ShareBar } from "@/components/spend/share-bar";
import { Alert } from "@/components/ui/alert";
import { Card } from "@/components/ui/card";
import { counted } from "@/components/why/format";
import { DIRECTIVES } from "@/engine/edcm/directive";
import { METRIC_NAMES, METRICS, metricLabel } from "@/engine/edcm/metric";
import type { Report } from "@/engine/edcm/report";
import { EvidenceList } from "./evidence-list";
import { MetricCards } from "./metric-cards";
import { Operators } from "./operators";

function remarksOn({ edcmbone, directives }: Report): string[] {
  const { used_context, operators, held_directives, unchecked_constraints, language } = edcmbone;
  const fired = directives.map((name) => DIRECTIVES[name].name).join("; ");
  const turns = counted(used_context.turns, "turn");
  return [
    fired ? `These directives would fire: ${fired}.` : "No directive would fire.",
    ...held_directives.map(({ directive, why }) => `“${DIRECTIVES[directive].name}” is held back: ${why}.`),
    ...unchecked_constraints.map((rule) => `a0p cannot check “${rule}”.`),
    ...(language.english ? [] : ["Turns that are not in English were measured without the word lists."]),
    `Measured: ${turns}, by ${operators.actors.map(({ actor }) => actor).join(", ")}.`,
  ];
}

export function ReportView({ report }: { report: Report }) {
  const { metrics, alerts, operators } = report.edcmbone;
  const raised = METRIC_NAMES.filter((name) => alerts.includes(METRICS[name].alert));
  const applicable = METRIC_NAMES.filter((name) => metrics[name].applicable);
  const shown = applicable.filter((name) => metrics[name].evidence.length > 0);
  return (
    <section aria-label="Report" className="flex flex-col gap-3">
      <Alert>
        {[...new Set(remarksOn(report))].map((remark) => (
          <p key={remark} className="first:font-medium">
            {remark}
          </p>
        ))}
      </Alert>
      <MetricCards
        values={Object.fromEntries(applicable.map((name) => [name, metrics[name].value]))}
        alerts={raised}
        chart={(name) => <ShareBar share={metrics[name].value} warn={raised.includes(name)} />}
      />
      {shown.length > 0 && (
        <Card className="divide-y p-0 *:p-4">
          {shown.map((name) => (
            <div key={name}>
              <h3 className="mb-2 font-medium text-sm">{metricLabel(name)}</h3>
              <EvidenceList evidence={metrics[name].evidence} />
            </div>
          ))}
        </Card>
      )}
      {operators.between && <Operators speakers={operators.actors} />}
    </section>
  );
}
