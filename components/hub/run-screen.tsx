"use client";

import { ChevronLeft, Square, Trash2 } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { deleteHubRunAction, stopHubAction } from "@/app/(app)/(chat)/hub/actions";
import { retryRunAction } from "@/app/(app)/console/runs/actions";
import { useAction } from "@/components/browser/use-action";
import { formatCost } from "@/components/chat/messages/format-cost";
import { Alert } from "@/components/ui/alert";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmSheet } from "@/components/ui/confirm-sheet";
import { Scrollable } from "@/components/ui/scrollable";
import { PATTERNS } from "@/engine/hub/patterns";
import type { HubCall, HubRun } from "@/engine/hub/views";
import { hasEnded } from "@/engine/jobs/run";
import { counted } from "@/engine/text/counted";
import { AnswerCard } from "./answer-card";
import { SideBySide } from "./side-by-side";
import { useLiveRun } from "./use-live-run";
import { rowsOf, STATUS_WORDS } from "./wording";

function RunControl({ run: { id, status } }: { run: HubRun }) {
  const router = useRouter();
  const [asking, setAsking] = useState(false);
  const { pending, run } = useAction();
  if (!hasEnded(status)) {
    return (
      <Button
        variant="secondary"
        size="sm"
        className="mr-2.5"
        pending={pending}
        onClick={() => run(stopHubAction({ id }))}
      >
        {!pending && <Square aria-hidden className="scale-75 fill-current" />}
        Stop
      </Button>
    );
  }
  return (
    <>
      <Button variant="ghost" size="icon" aria-label="Delete this run" onClick={() => setAsking(true)}>
        <Trash2 />
      </Button>
      {asking && (
        <ConfirmSheet
          question="Delete this run?"
          consequence="Its question and answers are erased for good. An answer that you continued from stays in its conversation."
          verb="Delete"
          remove={() => deleteHubRunAction({ id })}
          onDone={() => router.replace("/hub")}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function RetryButton({ id, onRetried }: { id: string; onRetried(): void }) {
  const { pending, run } = useAction();
  return (
    <Button
      variant="secondary"
      size="sm"
      pending={pending}
      onClick={() => run(retryRunAction({ id }), onRetried)}
    >
      Retry
    </Button>
  );
}

function describeProgress({ status, calls, results, costMicros, estimated }: HubRun): string {
  const answered = results.filter(({ error }) => !error).length;
  return [
    STATUS_WORDS[status],
    `${answered} of ${counted(calls.length, "answer")}`,
    formatCost({ costMicros, estimated }),
  ].join(" · ");
}

export function RunScreen({ stored }: { stored: HubRun }) {
  const { run, writing, isCutOff, reopen } = useLiveRun(stored);
  const results = new Map(run.results.map((result) => [result.id, result]));

  function paneOf(call: HubCall) {
    const { id, slotIdx } = call;
    const { name = call.model, model } = run.seats[slotIdx] ?? {};
    const about = [model !== name && model, run.lineUp.slotContexts?.[slotIdx]].filter(Boolean).join(" · ");
    const content = (
      <AnswerCard
        runId={run.id}
        call={call}
        name={name}
        about={about}
        writing={writing[id]}
        result={results.get(id)}
      />
    );
    return { id, name, content };
  }

  return (
    <main className="flex min-w-0 flex-1 flex-col">
      <header className="flex h-13 shrink-0 items-center gap-1 px-1.5 lg:h-14">
        <Button asChild variant="ghost" size="icon">
          <Link
            href={run.conversationId ? `/c/${run.conversationId}` : "/hub"}
            aria-label={run.conversationId ? "Back to the conversation" : "Back to the hub"}
          >
            <ChevronLeft />
          </Link>
        </Button>
        <div className="min-w-0 flex-1">
          <h1 className="truncate font-medium text-[0.9375rem]">{PATTERNS[run.pattern].name}</h1>
          <p role="status" className="truncate text-muted-foreground text-xs">
            {isCutOff ? "Reconnecting. The run goes on." : describeProgress(run)}
          </p>
        </div>
        {run.private && <Badge>Private</Badge>}
        {hasEnded(run.status) && run.status !== "done" && <RetryButton id={run.id} onRetried={reopen} />}
        <RunControl run={run} />
      </header>
      <div className="relative flex min-h-0 flex-1 flex-col gap-5 overflow-y-auto pb-8 *:shrink-0">
        <Scrollable
          dir="auto"
          className="wrap-anywhere mx-4 mt-2 max-h-40 max-w-3xl self-start whitespace-pre-wrap rounded-2xl bg-muted px-4 py-2.5"
        >
          {run.prompt}
        </Scrollable>
        {run.error && (
          <Alert variant="destructive" className="mx-4">
            {run.error}
          </Alert>
        )}
        {rowsOf(run).map(([heading, calls]) => (
          <SideBySide key={heading} heading={heading} panes={calls.map(paneOf)} />
        ))}
      </div>
    </main>
  );
}
