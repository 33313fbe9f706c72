import { Columns3 } from "lucide-react";
import Link from "next/link";
import { NewRun } from "@/components/hub/new-run";
import { RunRows } from "@/components/hub/run-rows";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { BACK_TO_CHAT, Page } from "@/components/ui/page";
import { pageCaller } from "@/lib/http/page-caller";
import { listHubRuns } from "@/lib/hub/runs";
import { hubRunId } from "@/lib/hub/schemas";
import { listSlots } from "@/lib/providers/slots";

export const metadata = { title: "Hub" };

const RUNS_PER_PAGE = 50;

export default async function HubPage({ searchParams }: { searchParams: Promise<{ before?: unknown }> }) {
  const caller = await pageCaller();
  const before = hubRunId.safeParse((await searchParams).before).data;
  const [runs, slots] = await Promise.all([
    listHubRuns(caller, { before, limit: RUNS_PER_PAGE }),
    listSlots(caller),
  ]);
  return (
    <Page
      title="Hub"
      description="One question to several models: side by side, in a chain, or in debate."
      back={BACK_TO_CHAT}
    >
      <NewRun userId={caller.userId} slots={slots.filter(({ ready }) => ready)} />
      {runs.length > 0 ? (
        <RunRows runs={runs} />
      ) : (
        <EmptyState
          icon={Columns3}
          title={before ? "No older runs" : "No runs yet"}
          description="Start one here, or from a conversation with this button under the message box."
        />
      )}
      {runs.length === RUNS_PER_PAGE && (
        <Button asChild variant="secondary" className="self-start">
          <Link href={`/hub?before=${runs.at(-1)?.id}`}>Older runs</Link>
        </Button>
      )}
    </Page>
  );
}
