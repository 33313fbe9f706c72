import { notFound } from "next/navigation";
import { RunScreen } from "@/components/hub/run-screen";
import { pageCaller } from "@/lib/http/page-caller";
import { readHubRun } from "@/lib/hub/runs";
import { hubRunId } from "@/lib/hub/schemas";
import { showNotFound } from "../../page-data";

export const metadata = { title: "Hub" };

export default async function HubRunPage({ params }: { params: Promise<{ id: string }> }) {
  const caller = await pageCaller();
  const run = await readHubRun(caller, hubRunId.safeParse((await params).id).data ?? notFound()).catch(
    showNotFound,
  );
  return <RunScreen key={run.id} stored={run} />;
}
