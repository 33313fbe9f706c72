import { Check, CircleStop, Scale, X } from "lucide-react";
import { Disclosure } from "@/components/ui/disclosure";
import { Spinner } from "@/components/ui/spinner";
import type { StageView, Verdict } from "@/engine/brain/parts";
import { STAGE_ROLES } from "@/engine/brain/preset";
import { OPERATOR_CLASSES, OPERATOR_LIMITS } from "@/engine/edcm/operators";
import { Prose } from "../markdown/prose";
import type { AgentView } from "./agent-views";
import { formatCost } from "./format-cost";
import { NoticeLine } from "./notice-line";
import { Reasoning } from "./reasoning";
import { VERDICT_WORDS } from "./verdict-words";

const TITLES: Record<string, string> = { plan: "Searches planned", read: "Pages chosen" };

interface StageLineProps {
  stage: StageView;
  agent: AgentView | undefined;
  live: boolean;
}

function standingOf({ stage, agent, live }: StageLineProps) {
  const outcome = agent?.figures.outcome;
  if (outcome === "done" || outcome === "continue")
    return { word: "Done", icon: <Check className="text-success" /> };
  if (outcome === "failed")
    return { word: stage.timedOut ? "Timed out" : "Failed", icon: <X className="text-destructive" /> };
  return live && !outcome
    ? { word: "Running", icon: <Spinner /> }
    : { word: "Stopped", icon: <CircleStop /> };
}

/** One stage as a quiet line, which opens on what its model wrote. */
export function StageLine(props: StageLineProps) {
  const { role, name, weight, metrics } = props.stage;
  const { figures = {}, steps = [] } = props.agent ?? {};
  const { word, icon } = standingOf(props);
  const title = `${TITLES[role] ?? STAGE_ROLES[role].name} by ${name}`;
  const facts = [
    word !== "Done" && word,
    figures.model,
    role === "draft" && `weight ${weight}`,
    metrics?.CM ? `broke ${Math.round(metrics.CM * 100)}% of your rules` : undefined,
    figures.inputTokens ? formatCost(figures) : undefined,
  ];
  return (
    <Disclosure
      summary={
        <>
          <span role="img" aria-label={word} className="shrink-0 *:size-4">
            {icon}
          </span>
          <span className="truncate">{title}</span>
          {steps.some(({ step }) => step.type === "data-notice" && step.data.level === "hmmm") && (
            <span className="font-medium text-warning">hmmm</span>
          )}
        </>
      }
    >
      <section aria-label={title} className="mb-2 ml-2 border-l pl-3 text-sm">
        {steps.map(({ at, step }) => (
          <div key={at}>
            {step.type === "data-notice" && <NoticeLine notice={step.data} />}
            {step.type === "reasoning" && <Reasoning text={step.text} />}
            {step.type === "text" &&
              (role in TITLES ? (
                <p className="wrap-anywhere whitespace-pre-wrap">{step.text}</p>
              ) : (
                <Prose text={step.text} streaming={word === "Running"} />
              ))}
          </div>
        ))}
        <p className="wrap-anywhere py-1.5 text-muted-foreground text-xs">
          {facts.filter(Boolean).join(" · ")}
        </p>
      </section>
    </Disclosure>
  );
}

const CONSEQUENCES = {
  merge: "The model was told to give one answer.",
  softfork: "The model was told to give one answer, and to name the differences.",
  fork: "The model was told to set out each position.",
};

export function VerdictLine({ verdict: { decision, delta, between, contested } }: { verdict: Verdict }) {
  const pair = between.join(" and ");
  const most = contested && delta ? `, mostly in ${OPERATOR_CLASSES[contested].toLowerCase()}` : "";
  return (
    <Disclosure
      summary={
        <>
          <Scale
            aria-hidden
            className={decision === "merge" ? "size-4 shrink-0" : "size-4 shrink-0 text-warning"}
          />
          <span className="truncate">{VERDICT_WORDS[decision]}</span>
        </>
      }
    >
      <div className="wrap-anywhere mb-2 ml-2 flex flex-col gap-2 border-l pl-3 text-sm">
        <p>
          {delta === null
            ? `${pair} could not be compared: one of them has too few English words.`
            : `${pair} are ${delta.toFixed(2)} apart${most} (${decision}).`}{" "}
          {CONSEQUENCES[decision]}
        </p>
        <p className="text-muted-foreground">
          Up to {OPERATOR_LIMITS.merge} is alike, and over {OPERATOR_LIMITS.softfork} very different. That
          measures wording, not meaning, so the model is always told to name any real disagreement.
        </p>
      </div>
    </Disclosure>
  );
}
