import { Rows } from "@/components/account/rows";
import { ShareBar } from "@/components/spend/share-bar";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { counted } from "@/components/why/format";
import type { Correlation } from "@/engine/bandit/view";

export function Correlations({ correlations }: { correlations: Correlation[] }) {
  if (correlations.length === 0) {
    return (
      <Card className="p-0">
        <EmptyState
          title="No answers yet"
          description="Chat with the agent, and give its answers a thumb up or down."
          className="py-5"
        />
      </Card>
    );
  }
  return (
    <Rows>
      {correlations.map(({ modelArm, toolArm, ptcaArm, pcnaArm, jointReward, answers }) => {
        const arms = [`slot ${modelArm}`, toolArm, ptcaArm, pcnaArm].filter((arm) => arm !== null);
        return (
          <li key={arms.join()} className="flex flex-col gap-2 px-4 py-3">
            <p className="flex flex-wrap gap-1.5">
              {arms.map((arm) => (
                <Badge key={arm} className="text-foreground">
                  {arm}
                </Badge>
              ))}
            </p>
            <ShareBar share={jointReward} warn={jointReward < 0.5} />
            <p className="text-muted-foreground text-xs tabular-nums">
              Reward {jointReward.toFixed(2)} · {counted(answers, "answer")}
            </p>
          </li>
        );
      })}
    </Rows>
  );
}
