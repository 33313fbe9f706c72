import { EvidenceList } from "@/components/console/edcm/evidence-list";
import { SkillsGiven } from "@/components/skills/skills-given";
import type { Choice } from "@/engine/bandit/choose";
import { DIRECTIVES } from "@/engine/edcm/directive";
import { METRIC_NAMES, metricLabel } from "@/engine/edcm/metric";
import type { EdcmRecord, Firing } from "@/engine/edcm/record";
import type { SeedsOfAnswer } from "@/engine/seeds/seeds-of-answer";
import { PCNA_ROUTES, PTCA_ROUTES } from "@/engine/tensor/routes";
import type { StepOf } from "@/engine/why/timeline";
import { Pane, Panes, Words } from "./panes";
import { PlaceDetails } from "./place-details";
import { SeedDetails } from "./seed-details";

const REASONS: Record<Choice["by"], string> = { cold_start: "to try it out", ucb1: "for its score" };

function Directive({ firing: { directive, value, threshold, evidence } }: { firing: Firing }) {
  const { name, metric } = DIRECTIVES[directive];
  return (
    <Pane title={`Directive: ${name} (${directive})`}>
      <p className="mb-2">
        {metricLabel(metric)} was {value.toFixed(2)}, and the threshold {threshold.toFixed(2)}.
      </p>
      <EvidenceList evidence={evidence} />
    </Pane>
  );
}

function Readings({ edcm: { before, after } }: { edcm: EdcmRecord }) {
  const measured = METRIC_NAMES.filter((name) => (before[name] ?? after?.[name]) !== undefined);
  if (measured.length === 0) return null;
  return (
    <Pane title={`The conversation (EDCM), before${after ? " and after" : ""} the answer`}>
      <dl className="flex flex-col gap-1">
        {measured.map((name) => (
          <div key={name} className="flex justify-between gap-3">
            <dt>{metricLabel(name)}</dt>
            <dd className="shrink-0 tabular-nums">
              {before[name]?.toFixed(2) ?? "–"}
              {after && ` → ${after[name]?.toFixed(2) ?? "–"}`}
            </dd>
          </div>
        ))}
      </dl>
    </Pane>
  );
}

export function GuidanceDetails({ step, seeds }: { step: StepOf<"guidance">; seeds: SeedsOfAnswer["told"] }) {
  const { edcm, note, choices: { model, ptca_route: ptca, pcna_route: pcna } = {} } = step.guidance;
  const brought = step.guidance.skills?.brought ?? [];
  const picks = [
    model && `Model: slot ${model.name}, ${REASONS[model.by]}`,
    ptca && `Tensor (PTCA): ${PTCA_ROUTES[ptca.name].toLowerCase()}, ${REASONS[ptca.by]}`,
    pcna && `Ring (PCNA): ${PCNA_ROUTES[pcna.name].toLowerCase()}, ${REASONS[pcna.by]}`,
  ].filter(Boolean);
  return (
    <Panes>
      {step.guidance.place && <PlaceDetails place={step.guidance.place} />}
      {edcm?.fired?.map((firing) => (
        <Directive key={firing.directive} firing={firing} />
      ))}
      {brought.length > 0 && (
        <Pane title="Skills that the model was given, and what brought each">
          <SkillsGiven brought={brought} />
        </Pane>
      )}
      {note && (
        <Pane title="The note that the model read after your message">
          <Words>{note}</Words>
        </Pane>
      )}
      {step.guidance.recalled && (
        <Pane title="Recalled">
          {step.guidance.recalled.length} from your facts and earlier messages. The answer’s Memory button
          lists them.
        </Pane>
      )}
      {step.guidance.seeds && <SeedDetails seeding={step.guidance.seeds} told={seeds} />}
      {edcm && <Readings edcm={edcm} />}
      <Pane title="What the bandit picked">
        {picks.length === 0 ? "It had nothing to pick." : picks.map((pick) => <p key={pick}>{pick}</p>)}
      </Pane>
    </Panes>
  );
}
