import { Rows } from "@/components/account/rows";
import { counted } from "@/components/why/format";
import { METRIC_NAMES, METRICS } from "@/engine/edcm/metric";
import type { ReportView } from "@/engine/transcripts/views";

export function FileFigures({ files }: Pick<ReportView, "files">) {
  return (
    <Rows>
      {files.map(({ id, filename, conversations, turns, flagged, metrics }) => (
        <li key={id} className="wrap-anywhere px-4 py-3 text-sm">
          <p className="font-medium text-[0.9375rem]">{filename}</p>
          <p className="text-muted-foreground">
            {counted(conversations, "conversation")} · {counted(turns, "turn")} · {flagged} flagged
          </p>
          <dl className="mt-2 grid grid-cols-6 gap-1 tabular-nums">
            {METRIC_NAMES.map((metric) => (
              <div key={metric}>
                <dt title={METRICS[metric].name} className="text-muted-foreground text-xs">
                  {metric}
                </dt>
                <dd>{metrics[metric].average?.toFixed(2) ?? "–"}</dd>
              </div>
            ))}
          </dl>
        </li>
      ))}
    </Rows>
  );
}
