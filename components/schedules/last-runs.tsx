import Link from "next/link";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import type { PastRun } from "@/engine/schedules/schedule";
import { momentInWords } from "@/engine/time-zone";

const OUTCOME_WORDS: Record<PastRun["outcome"], string> = {
  told: "Told you",
  silent: "Nothing to say",
  unchanged: "Nothing new",
  failed: "Failed",
  cancelled: "Cancelled",
};

export function LastRuns({ runs, zone }: { runs: PastRun[]; zone: string }) {
  const [last] = runs;
  if (!last) return null;
  const inWords = ({ at, outcome }: PastRun) => (
    <span className={cn(outcome === "failed" && "text-destructive")}>
      {momentInWords(Date.parse(at), zone)} · {OUTCOME_WORDS[outcome]}
    </span>
  );
  return (
    <Disclosure summary={<span>Last: {inWords(last)}</span>}>
      <ul className="mb-2 divide-y rounded-xl bg-muted px-3 text-sm">
        {runs.map((run, place) => {
          const href = run.conversationId && `/c/${run.conversationId}`;
          return (
            <li key={run.runId ?? place} className="wrap-anywhere py-2.5">
              {href ? (
                <Link href={href} prefetch={false} className="underline underline-offset-4">
                  {inWords(run)}
                </Link>
              ) : (
                inWords(run)
              )}
              {run.error && <p className="text-muted-foreground">{run.error}</p>}
            </li>
          );
        })}
      </ul>
    </Disclosure>
  );
}
