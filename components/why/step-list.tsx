import type { ReactNode } from "react";
import { ExactText } from "@/components/chat/messages/exact-text";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import type { SeedsOfAnswer } from "@/engine/seeds/seeds-of-answer";
import { nestSteps, type StepNode } from "@/engine/why/nest-steps";
import type { Step, Timeline } from "@/engine/why/timeline";
import { CallDetails } from "./call-details";
import { describeStep } from "./describe-step";
import { formatDuration, formatPrice } from "./format";
import { GuidanceDetails } from "./guidance-details";
import { ModelDetails } from "./model-details";
import { Pane, Panes, Words } from "./panes";

interface Frame {
  /** Milliseconds since 1970. */
  origin: number;
  spanMs: number;
  hookNames: Record<string, string>;
  seeds: SeedsOfAnswer["told"];
}

const TONES = { warning: "bg-warning/15 text-warning", destructive: "bg-destructive/15 text-destructive" };

function detailsOf(step: Step, frame: Frame): ReactNode {
  if (step.kind === "guidance") return <GuidanceDetails step={step} seeds={frame.seeds} />;
  if (step.kind === "model") return <ModelDetails step={step} />;
  if (step.kind === "tool") return <CallDetails step={step} />;
  if (step.kind !== "hook" || !step.text) return undefined;
  return (
    <Panes>
      <Pane title="What it gave the model">
        <Words>{step.text}</Words>
      </Pane>
    </Panes>
  );
}

/** Where a step lies in the turn, after the wait for its approval. The figures beside it say the same. */
function Span({ step, frame: { origin, spanMs } }: { step: Step; frame: Frame }) {
  const { askedAt, decidedAt } = (step.kind === "tool" && step.approval) || {};
  const place = (from: number, length: number) => ({
    left: `min(${(Math.max(from, 0) / spanMs) * 100}%, 100% - 4px)`,
    width: `${(Math.max(length, 0) / spanMs) * 100}%`,
  });
  const wait =
    askedAt && decidedAt && place(Date.parse(askedAt) - origin, Date.parse(decidedAt) - Date.parse(askedAt));
  const run = step.offsetMs !== null && step.durationMs !== null && place(step.offsetMs, step.durationMs);
  if (!wait && !run) return null;
  return (
    <span aria-hidden className="relative mt-1.5 block h-1 overflow-hidden rounded-full bg-muted">
      {wait && <span className="absolute inset-y-0 min-w-1 rounded-full bg-warning" style={wait} />}
      {run && <span className="absolute inset-y-0 min-w-1 rounded-full bg-primary" style={run} />}
    </span>
  );
}

function StepRow({ node: { step, inner, costMicros }, frame }: { node: StepNode; frame: Frame }) {
  const { icon: Icon, title, remarks = [], tone } = describeStep(step, frame.hookNames);
  const estimated = "estimated" in step && step.estimated;
  const facts = [
    step.offsetMs !== null && `at ${formatDuration(step.offsetMs)}`,
    step.durationMs !== null && `took ${formatDuration(step.durationMs)}`,
    costMicros !== 0 && formatPrice({ costMicros, estimated }) + (inner.length > 0 ? " in all" : ""),
    ...remarks,
  ].filter(Boolean);
  const details = detailsOf(step, frame);
  const line = (
    <>
      <span
        className={cn(
          "grid size-7 shrink-0 place-items-center self-start rounded-full",
          tone ? TONES[tone] : "bg-muted",
        )}
      >
        <Icon aria-hidden className="size-3.5" />
      </span>
      <span className="min-w-0 flex-1 pl-0.5">
        <span className="wrap-anywhere block text-foreground">
          <ExactText>{title}</ExactText>
        </span>
        <span className="wrap-anywhere block text-xs tabular-nums">{facts.join(" · ")}</span>
        <Span step={step} frame={frame} />
      </span>
    </>
  );
  return (
    <li>
      {details ? (
        <Disclosure className="py-2" summary={line}>
          {details}
        </Disclosure>
      ) : (
        <div className="flex items-center gap-2 py-2 pr-5.5 text-muted-foreground text-sm">{line}</div>
      )}
      {inner.length > 0 && (
        <ol
          aria-label={step.kind === "stage" ? "The stage's steps" : "The sub-agent's steps"}
          className="ml-3.5 border-l pl-2.5"
        >
          {rowsOf(inner, frame)}
        </ol>
      )}
    </li>
  );
}

function rowsOf(nodes: StepNode[], frame: Frame) {
  // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by its place
  return nodes.map((node, at) => <StepRow key={at} node={node} frame={frame} />);
}

export function StepList({ timeline, ...named }: { timeline: Timeline } & Omit<Frame, "origin" | "spanMs">) {
  const { steps, startedAt, endedAt } = timeline;
  const origin = Date.parse(startedAt);
  const ends = steps.map(({ offsetMs, durationMs }) =>
    durationMs === null ? 0 : (offsetMs ?? 0) + durationMs,
  );
  const spanMs = Math.max(1, Date.parse(endedAt ?? startedAt) - origin, ...ends);
  return (
    <Card className="px-3 py-1.5">
      {steps.length === 0 && <p className="py-2.5 text-muted-foreground text-sm">No step is on record.</p>}
      <ol>{rowsOf(nestSteps(steps), { origin, spanMs, ...named })}</ol>
    </Card>
  );
}
