import { ShareBar } from "@/components/spend/share-bar";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { ANOMALY } from "@/engine/subcore/depths";
import type { SubCoreView } from "@/engine/subcore/view";

/** What changed in this beat. A full bar is an anomaly. */
export function SerialView({ view: { seeds, auditory } }: { view: SubCoreView }) {
  const { magnitudes, anomalies, coherence } = auditory;
  return (
    <Card className="flex flex-col gap-3">
      <div className="flex flex-wrap justify-between gap-x-4 text-sm">
        <p className={cn("font-medium", anomalies.length > 0 && "text-warning")}>
          {anomalies.length || "No"} sudden {anomalies.length === 1 ? "change" : "changes"}
        </p>
        <p className="text-right text-muted-foreground">
          Temporal coherence{" "}
          <b className="font-semibold text-foreground tabular-nums">{coherence.toFixed(2)}</b>
        </p>
      </div>
      <ul
        aria-label="Change in each seed"
        className="grid grid-cols-[auto_auto_1fr_auto] gap-x-3 gap-y-2 text-sm"
      >
        {seeds.map(({ index, prime, name, watched }) => {
          const [magnitude = 0, anomalous] = [magnitudes[index], anomalies.includes(index)];
          return (
            <li key={prime} className="col-span-full grid grid-cols-subgrid items-center">
              <span className="text-right text-muted-foreground text-xs tabular-nums">{prime}</span>
              <span className={cn(watched ? "font-semibold" : "text-muted-foreground")}>{name}</span>
              <ShareBar share={magnitude < 0.005 ? 0 : magnitude / ANOMALY} warn={anomalous} />
              <span className={cn("text-right tabular-nums", anomalous && "font-semibold text-warning")}>
                {anomalous && (
                  <span role="img" aria-label="Anomaly">
                    !{" "}
                  </span>
                )}
                {magnitude.toFixed(2)}
              </span>
            </li>
          );
        })}
      </ul>
      <p className="text-muted-foreground text-xs">
        How far each seed has moved in this beat. A burst in one of the four in bold is a rhythm break.
      </p>
    </Card>
  );
}
