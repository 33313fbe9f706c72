import Link from "next/link";
import { Rows } from "@/components/account/rows";
import { Moment } from "@/components/why/moment";
import { runPath } from "@/engine/jobs/run";
import type { RunSummary } from "@/engine/jobs/run-view";
import { RunBadge } from "./run-badge";
import { costOfRun } from "./wording";

export function RunList({ runs, hrefOf = runPath }: { runs: RunSummary[]; hrefOf?(id: string): string }) {
  return (
    <Rows>
      {runs.map((run) => (
        <li key={run.id}>
          <Link
            href={hrefOf(run.id)}
            prefetch={false}
            className="flex min-h-16 items-center gap-3 px-4 py-3 hover:bg-muted focus-visible:-outline-offset-2"
          >
            <span className="min-w-0 flex-1 text-muted-foreground text-sm">
              <bdi className="block truncate font-medium text-[0.9375rem] text-foreground">{run.title}</bdi>
              {run.label} · <Moment at={run.createdAt} />
              {(run.costMicros > 0 || run.unpriced) && ` · ${costOfRun(run)}`}
              {run.status === "failed" && (
                <span className="wrap-anywhere line-clamp-2 text-destructive">{run.error}</span>
              )}
            </span>
            <RunBadge {...run} />
          </Link>
        </li>
      ))}
    </Rows>
  );
}
