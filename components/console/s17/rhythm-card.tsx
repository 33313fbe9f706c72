import { Day } from "@/components/account/day";
import { ShareBar } from "@/components/spend/share-bar";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { ASKING_RISK, describeBurst } from "@/engine/subcore/risk";
import { WARM_UP } from "@/engine/subcore/subcore";
import type { SubCoreView } from "@/engine/subcore/view";
import { ClearRisk } from "./clear-risk";

function standingOf({ risk, lastBreak, knowsRhythm }: SubCoreView): [title: string, detail: string] {
  if (risk.asking && lastBreak) {
    const effect = `Sub-agents ask first until the risk falls under ${ASKING_RISK}, half an hour after the burst.`;
    return ["Rhythm break", `There has been ${describeBurst(lastBreak.causes)}. ${effect}`];
  }
  const watch = "a burst of costly answers, failures or refusals makes sub-agents ask first.";
  return knowsRhythm
    ? ["No break in the rhythm", `Against what is usual for you, ${watch}`]
    : [
        "Learning your rhythm",
        `That takes ${WARM_UP.turns} answers, over five minutes or more. After that, ${watch}`,
      ];
}

export function RhythmCard({ view }: { view: SubCoreView }) {
  const { risk, lastBreak } = view;
  const [title, detail] = standingOf(view);
  return (
    <Card className={cn("flex flex-col gap-3", risk.asking && "border-warning/50")}>
      <div>
        <h2 className={cn("font-semibold", risk.asking && "text-warning")}>{title}</h2>
        <p className="mt-0.5 text-muted-foreground text-sm">{detail}</p>
      </div>
      <div className="grid grid-cols-[auto_1fr_auto] items-center gap-3 text-sm">
        Risk (S8)
        <ShareBar share={risk.score} warn={risk.asking} />
        <span className="tabular-nums">{risk.score.toFixed(2)}</span>
      </div>
      {risk.asking && <ClearRisk />}
      {lastBreak && !risk.asking && (
        <p className="text-muted-foreground text-sm">
          The last break, of {lastBreak.causes.join(" and ").toLowerCase()}, was on{" "}
          <Day date={new Date(lastBreak.beganAt)} />.
        </p>
      )}
    </Card>
  );
}
