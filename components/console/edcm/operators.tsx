import { Stats } from "@/components/console/charts/stats";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { compareSpeakers, type Speaker } from "@/engine/edcm/compare-speakers";
import { type Decision, OPERATOR_CLASSES, OPERATOR_LIMITS, OPERATORS } from "@/engine/edcm/operators";

const COLOURS = ["bg-primary", "bg-warning", "bg-muted-foreground"];

const DECISIONS: Record<Decision, string> = { merge: "Alike", softfork: "Somewhat apart", fork: "Far apart" };

export function Operators({ speakers }: { speakers: readonly Speaker[] }) {
  const comparison = compareSpeakers(speakers);
  const drawn = speakers.slice(0, COLOURS.length).map((speaker, at) => ({ ...speaker, colour: COLOURS[at] }));
  return (
    <>
      <Card className="flex flex-col gap-3 text-sm">
        <ul aria-hidden className="flex flex-wrap gap-x-4 gap-y-1">
          {drawn.map(({ actor, colour }) => (
            <li key={actor} className="wrap-anywhere flex items-center gap-1.5">
              <span className={cn("size-2.5 shrink-0 rounded-full", colour)} />
              {actor}
            </li>
          ))}
        </ul>
        <dl className="flex flex-col gap-2.5">
          {OPERATORS.map((name) => (
            <div key={name}>
              <dt className="text-muted-foreground">
                {OPERATOR_CLASSES[name]} ({name})
              </dt>
              {drawn.map(({ actor, vector, colour }) => (
                <dd key={actor} className="flex items-center gap-2 text-xs tabular-nums">
                  <span className="sr-only">{actor}</span>
                  <span
                    className={cn("h-1.5 min-w-0.5 rounded-full", colour)}
                    style={{ width: `${vector[name] * 85}%` }}
                  />
                  {Math.round(vector[name] * 100)}%
                </dd>
              ))}
            </div>
          ))}
        </dl>
      </Card>
      {comparison && (
        <Stats
          stats={[
            {
              label: "Distance (delta)",
              value: comparison.delta.toFixed(2),
              detail: `${comparison.between.join(" and ")} differ most in ${OPERATOR_CLASSES[comparison.contested].toLowerCase()}.`,
            },
            {
              label: `Decision (${comparison.decision})`,
              value: DECISIONS[comparison.decision],
              detail: `Merge up to ${OPERATOR_LIMITS.merge}, softfork up to ${OPERATOR_LIMITS.softfork}.`,
            },
            {
              label: "Align risk",
              value: comparison.alignRisk ? "Yes" : "No",
              detail: `From a distance of ${OPERATOR_LIMITS.alignRisk}. It is common when one asks and one answers.`,
            },
          ]}
        />
      )}
    </>
  );
}
