"use client";

import { Check, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { completeGoalAction, removeGoalAction } from "@/app/(app)/console/omega/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Sheet } from "@/components/ui/sheet";
import { toast } from "@/components/ui/toast";
import type { Goal } from "@/engine/omega/goals";

export function GoalRow({ goal: { id, description, priority, setBy, completedAt } }: { goal: Goal }) {
  const router = useRouter();
  const [removing, setRemoving] = useState(false);
  const { pending, run } = useAction();
  const done = (words: string) => () => {
    setRemoving(false);
    toast(words);
    router.refresh();
  };

  return (
    <li className="flex items-center py-2 pr-2 pl-4">
      <div className="min-w-0 flex-1 py-1 pr-2">
        <p dir="auto" className={cn("wrap-anywhere", completedAt && "text-muted-foreground line-through")}>
          {description}
        </p>
        <p className="text-muted-foreground text-xs">
          {completedAt ? "Completed" : `Priority ${priority}`}
          {setBy === "agent" && " · set by the agent"}
        </p>
      </div>
      {!completedAt && (
        <Button
          variant="ghost"
          size="icon"
          aria-label={`Complete: ${description}`}
          pending={pending && !removing}
          onClick={() => run(completeGoalAction({ id }), done("The goal is completed."))}
        >
          <Check />
        </Button>
      )}
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Remove: ${description}`}
        onClick={() => setRemoving(true)}
      >
        <Trash2 />
      </Button>
      <Sheet open={removing} onOpenChange={setRemoving} title="Remove this goal?">
        <p dir="auto" className="wrap-anywhere mb-4 text-muted-foreground">
          {description}
        </p>
        <Button
          variant="destructive"
          className="w-full"
          pending={pending}
          onClick={() => run(removeGoalAction({ id }), done("The goal is removed."))}
        >
          Remove
        </Button>
      </Sheet>
    </li>
  );
}
