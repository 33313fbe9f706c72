"use client";

import { useRouter } from "next/navigation";
import type { SubmitEvent } from "react";
import { runAutomationAction } from "@/app/(app)/automation/actions";
import { useAction } from "@/components/browser/use-action";
import { useHydrated } from "@/components/browser/use-hydrated";
import { Button } from "@/components/ui/button";
import { LimitField, limitIn } from "./limit-field";

export function ResumeForm({ id, budgetUsd }: { id: string; budgetUsd: number }) {
  const router = useRouter();
  const hydrated = useHydrated();
  const { pending, run } = useAction();
  function resume(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    void run(runAutomationAction({ id, budgetUsd: limitIn(event.currentTarget) }), router.refresh);
  }
  return (
    <form onSubmit={resume} className="flex flex-col gap-3">
      <LimitField usd={budgetUsd} />
      <Button type="submit" disabled={!hydrated} pending={pending}>
        Resume where it ended
      </Button>
    </form>
  );
}
