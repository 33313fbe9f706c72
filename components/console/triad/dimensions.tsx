import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { Section } from "@/components/ui/section";
import type { DimensionView } from "@/engine/tensor/core-view";
import { HeatMap } from "../charts/heat-map";
import { Sparkline } from "../charts/sparkline";
import { type BoostAction, BoostButton } from "./boost-button";

const HOURS = ["0", "3", "6", "9", "12", "15", "18", "21"];

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

/** An energy just short of its threshold is rounded down, or it would read "0.30 < 0.3". */
function DimensionRow({ name, energy, bias, threshold, reached, fedBy, history }: DimensionView) {
  return (
    <li className="grid grid-cols-[1fr_4rem] items-center gap-x-4 px-4 py-3 sm:grid-cols-[1fr_8rem]">
      <div className="flex min-w-0 flex-col gap-1.5">
        <p className="flex items-baseline justify-between gap-2">
          <span className="font-medium">{name}</span>
          <span className="text-sm tabular-nums">
            {(reached ? energy : Math.min(energy, threshold - 0.01)).toFixed(2)}
            <span className="text-muted-foreground">
              {" "}
              {reached ? "≥" : "<"} {threshold}
            </span>
          </span>
        </p>
        <div aria-hidden className="relative h-1.5 rounded-full bg-muted">
          <div
            className={cn("h-full rounded-full", reached ? "bg-primary" : "bg-muted-foreground")}
            style={{ width: percent(energy) }}
          />
          <div
            className="-top-1 absolute h-3.5 w-0.5 rounded-full bg-foreground"
            style={{ left: percent(threshold) }}
          />
        </div>
        <p className="text-muted-foreground text-xs">
          {fedBy}
          {bias > 0 && ` · +${bias} from the mode`}
        </p>
      </div>
      <Sparkline values={history} max={1} threshold={threshold} label={`${name} over its latest changes`} />
    </li>
  );
}

interface DimensionsProps {
  dimensions: DimensionView[];
  description: string;
  /** Absent while the tensor is off. */
  boost?: BoostAction;
}

/** Ψ's or Ω's energies, against their thresholds and over the day. */
export function Dimensions({ dimensions, description, boost }: DimensionsProps) {
  const names = dimensions.map(({ name }) => name);
  return (
    <>
      <Section
        title="Dimensions"
        description={description}
        action={boost && <BoostButton names={names} boost={boost} />}
      >
        <Card className="p-0">
          <ul className="divide-y">
            {dimensions.map((dimension) => (
              <DimensionRow key={dimension.name} {...dimension} />
            ))}
          </ul>
        </Card>
      </Section>
      <Section
        title="Over the day"
        description="Where the tensor holds each dimension's energy, by the hour (UTC) in which it came."
      >
        <Card>
          <HeatMap
            label="Energy by dimension, in each three hours of the day"
            columns={HOURS}
            rows={dimensions.map(({ name, phases }) => ({ name, values: phases }))}
            scale={[0, Math.max(1, ...dimensions.flatMap(({ phases }) => phases))]}
          />
        </Card>
      </Section>
    </>
  );
}
