"use client";

import { Circle } from "lucide-react";
import { Rows } from "@/components/account/rows";
import { Prose } from "@/components/chat/markdown/prose";
import { ProgressBar } from "@/components/history/progress-bar";
import { StepMark } from "@/components/runs/step-list";
import { Disclosure } from "@/components/ui/disclosure";
import type { AutomationView } from "@/engine/automation/automation";

function Mark({ at, automation: { status, stepsDone, error } }: { at: number; automation: AutomationView }) {
  if (at < stepsDone) return <StepMark status="done" error={null} />;
  if (at === stepsDone && status === "running") return <StepMark status="running" error={null} />;
  if (at === stepsDone && status === "failed") return <StepMark status="failed" error={error ?? "Failed"} />;
  return <Circle role="img" aria-label="To do" className="mt-0.5 size-5 shrink-0 text-muted-foreground" />;
}

export function StepProgress({ automation }: { automation: AutomationView }) {
  const { steps, stepsDone, status } = automation;
  return (
    <>
      {status === "running" && <ProgressBar label="Steps done" share={stepsDone / steps.length} />}
      <Rows>
        {steps.map(({ text, result }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: confirmed steps never move
          <li key={at} className="flex gap-3 px-4 py-3">
            <Mark at={at} automation={automation} />
            <div className="wrap-anywhere min-w-0 flex-1">
              <p dir="auto" className="whitespace-pre-wrap text-[0.9375rem]">
                {text}
              </p>
              {result && (
                <Disclosure summary={<span className="flex-1">What came of step {at + 1}</span>}>
                  <Prose text={result} streaming={false} />
                </Disclosure>
              )}
            </div>
          </li>
        ))}
      </Rows>
    </>
  );
}
