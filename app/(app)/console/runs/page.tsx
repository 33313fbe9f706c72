import { ListChecks } from "lucide-react";
import Link from "next/link";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { ConsolePage } from "@/components/console/console-page";
import { consoleMetadata } from "@/components/console/tabs";
import { RunList } from "@/components/runs/run-list";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { hasEnded, OPEN_STATUSES } from "@/engine/jobs/run";
import { pageCaller } from "@/lib/http/page-caller";
import { listRuns } from "@/lib/jobs/runs";
import { runsQuery } from "@/lib/jobs/schemas";

export const metadata = consoleMetadata("runs");

const PAGE_SIZE = 30;
const VIEWS = {
  all: { label: "Recent", filter: {}, empty: "Imports, hub runs, schedules and automations show here." },
  open: {
    label: "Under way",
    filter: { statuses: OPEN_STATUSES, withRoutine: true },
    empty: "Nothing is under way.",
  },
  failed: { label: "Failed", filter: { statuses: ["failed"] }, empty: "Nothing has failed." },
  routine: { label: "Everything", filter: { withRoutine: true }, empty: "Nothing has run lately." },
} as const;

const isView = (name: unknown): name is keyof typeof VIEWS =>
  typeof name === "string" && Object.hasOwn(VIEWS, name);

export default async function RunsTab({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const asked = await searchParams;
  const view = isView(asked.view) ? asked.view : "all";
  const before = runsQuery.shape.before.safeParse(asked.before).data;
  const found = await listRuns(await pageCaller(), { ...VIEWS[view].filter, before, limit: PAGE_SIZE + 1 });
  const runs = found.slice(0, PAGE_SIZE);
  return (
    <ConsolePage tab="runs">
      <AutoRefresh seconds={runs.every(({ status }) => hasEnded(status)) ? 10 : 2} />
      <div className="flex flex-col gap-3">
        <nav aria-label="Which runs" className="flex flex-wrap gap-1">
          {Object.entries(VIEWS).map(([name, { label }]) => (
            <Button
              key={name}
              asChild
              size="sm"
              className="min-w-11"
              variant={name === view ? "secondary" : "ghost"}
            >
              <Link href={`?view=${name}`} prefetch={false} aria-current={name === view ? "true" : undefined}>
                {label}
              </Link>
            </Button>
          ))}
        </nav>
        {runs.length > 0 ? (
          <RunList runs={runs} />
        ) : (
          <Card className="p-0">
            <EmptyState icon={ListChecks} title="No runs" description={VIEWS[view].empty} />
          </Card>
        )}
        {found.length > PAGE_SIZE && (
          <Button asChild variant="secondary">
            <Link href={`?view=${view}&before=${runs.at(-1)?.id}`} prefetch={false}>
              Older runs
            </Link>
          </Button>
        )}
      </div>
    </ConsolePage>
  );
}
