import Link from "next/link";
import { EvidenceList } from "@/components/console/edcm/evidence-list";
import { Sheet } from "@/components/ui/sheet";
import { DIRECTIVES } from "@/engine/edcm/directive";
import { metricLabel } from "@/engine/edcm/metric";
import type { Firing } from "@/engine/edcm/record";

export function DirectiveSheet({ fired, onClose }: { fired: readonly Firing[]; onClose(): void }) {
  return (
    <Sheet
      open
      onOpenChange={onClose}
      title="Corrected course"
      description="a0p gave the model extra instructions, for this answer only. It goes by wording, and can be wrong."
      className="flex flex-col gap-5"
    >
      {fired.map(({ directive, value, threshold, evidence }) => {
        const { name, effect, metric } = DIRECTIVES[directive];
        return (
          <div key={directive} className="flex flex-col gap-2.5">
            <h3 className="font-medium">
              {name} <span className="font-normal text-muted-foreground text-xs">({directive})</span>
            </h3>
            <p className="text-sm">
              {metricLabel(metric)} was {value.toFixed(2)}, and its threshold is {threshold.toFixed(2)}.{" "}
              {effect}
            </p>
            <EvidenceList evidence={evidence} />
          </div>
        );
      })}
      <Link
        href="/console/edcm"
        className="flex min-h-11 items-center self-start font-medium text-primary text-sm"
      >
        Tune or turn off directives
      </Link>
    </Sheet>
  );
}
