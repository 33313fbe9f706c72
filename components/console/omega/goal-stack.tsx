import { Target } from "lucide-react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import { GOAL_LIMITS, type Goal } from "@/engine/omega/goals";
import { GoalForm } from "./goal-form";
import { GoalRow } from "./goal-row";

const rowsOf = (goals: readonly Goal[]) => goals.map((goal) => <GoalRow key={goal.id} goal={goal} />);

interface GoalStackProps {
  open: readonly Goal[];
  completed: readonly Goal[];
  inPrompts: boolean;
}

export function GoalStack({ open, completed, inPrompts }: GoalStackProps) {
  const effect = inPrompts
    ? "The agent is told of them in every conversation."
    : "For now the agent is not told of them.";
  return (
    <Section title="Goals" description={`${open.length} of ${GOAL_LIMITS.open} open. ${effect}`}>
      <Card className="divide-y p-0">
        {open.length > 0 ? (
          <ul aria-label="Open goals" className="divide-y">
            {rowsOf(open)}
          </ul>
        ) : (
          <EmptyState
            icon={Target}
            title="No open goals"
            description="Add one here, or ask the agent to set one."
          />
        )}
        <GoalForm />
      </Card>
      {completed.length > 0 && (
        <Card className="p-0">
          <ul aria-label="Completed goals" className="divide-y">
            {rowsOf(completed)}
          </ul>
        </Card>
      )}
    </Section>
  );
}
