import { ConsolePage } from "@/components/console/console-page";
import { TokenUse } from "@/components/console/metrics/token-use";
import { consoleMetadata } from "@/components/console/tabs";
import { SpendAndLimits } from "@/components/spend/spend-and-limits";
import { pageCaller } from "@/lib/http/page-caller";
import { readSpending } from "@/lib/spend/read-spending";

export const metadata = consoleMetadata("metrics");

export default async function MetricsTab({ searchParams }: { searchParams: Promise<unknown> }) {
  const spending = await readSpending(await pageCaller(), await searchParams);
  return (
    <ConsolePage tab="metrics">
      <TokenUse {...spending} />
      <SpendAndLimits {...spending} />
    </ConsolePage>
  );
}
