"use client";

import { Plus, X } from "lucide-react";
import { useRouter } from "next/navigation";
import { type SubmitEvent, useState } from "react";
import { runAutomationAction } from "@/app/(app)/automation/actions";
import { useAction } from "@/components/browser/use-action";
import { useHydrated } from "@/components/browser/use-hydrated";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/textarea";
import { AUTOMATION_LIMITS, type AutomationView } from "@/engine/automation/automation";
import { LimitField, limitIn } from "./limit-field";

export function PlanForm({
  id,
  steps: proposed,
  budgetUsd,
}: Pick<AutomationView, "id" | "steps" | "budgetUsd">) {
  const router = useRouter();
  const hydrated = useHydrated();
  const { pending, run } = useAction();
  const [steps, setSteps] = useState(proposed.map(({ text }, key) => ({ key, text })));
  const add = () => setSteps([...steps, { key: Math.max(...steps.map(({ key }) => key)) + 1, text: "" }]);

  function confirm(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const given = { id, steps: steps.map(({ text }) => text), budgetUsd: limitIn(event.currentTarget) };
    void run(runAutomationAction(given), router.refresh);
  }

  return (
    <form onSubmit={confirm} className="flex flex-col gap-4">
      <ol className="flex flex-col gap-2">
        {steps.map(({ key, text }, at) => (
          <li key={key} className="flex items-start gap-1">
            <span aria-hidden className="w-6 shrink-0 pt-2.5 text-muted-foreground tabular-nums">
              {at + 1}
            </span>
            <Textarea
              required
              dir="auto"
              rows={1}
              aria-label={`Step ${at + 1}`}
              maxLength={AUTOMATION_LIMITS.stepChars}
              className="max-h-none"
              value={text}
              onChange={({ target }) => setSteps(steps.with(at, { key, text: target.value }))}
            />
            <Button
              variant="ghost"
              size="icon"
              aria-label={`Remove step ${at + 1}`}
              disabled={steps.length === 1}
              onClick={() => setSteps(steps.toSpliced(at, 1))}
            >
              <X />
            </Button>
          </li>
        ))}
      </ol>
      <Button
        variant="outline"
        size="sm"
        className="self-start"
        disabled={steps.length >= AUTOMATION_LIMITS.steps}
        onClick={add}
      >
        <Plus aria-hidden />
        Add a step
      </Button>
      <LimitField usd={budgetUsd} />
      <Button type="submit" disabled={!hydrated} pending={pending}>
        Confirm and run
      </Button>
    </form>
  );
}
