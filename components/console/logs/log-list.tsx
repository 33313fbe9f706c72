"use client";

import { Download, ScrollText, SearchX } from "lucide-react";
import { useState } from "react";
import { readLogAction } from "@/app/(app)/console/logs/actions";
import { callAction } from "@/components/browser/call-action";
import { useAction } from "@/components/browser/use-action";
import { useVisibleInterval } from "@/components/browser/use-visible-interval";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Field } from "@/components/ui/field";
import { Switch } from "@/components/ui/switch";
import type { LogEntry } from "@/engine/logs/log-entry";
import type { LogFilter } from "./log-filters";
import { LogRow } from "./log-row";
import { LOG_ENTRIES_PER_PAGE, STREAM_WORDS } from "./streams";

const TAIL_MS = 2000;
/** A tail that is left open for days must not grow for ever. */
const MOST_TAILED = 500;

interface Shown {
  entries: LogEntry[];
  hasOlder: boolean;
}

const pageOf = (entries: LogEntry[]): Shown => ({
  entries,
  hasOlder: entries.length === LOG_ENTRIES_PER_PAGE,
});

function withNewer({ entries, hasOlder }: Shown, newer: LogEntry[]): Shown {
  // After a full page there may be a gap, which "Show older" then fills.
  if (newer.length === LOG_ENTRIES_PER_PAGE) return pageOf(newer);
  const all = [...newer, ...entries];
  const most = Math.max(MOST_TAILED, entries.length);
  return { entries: all.slice(0, most), hasOlder: hasOlder || all.length > most };
}

export function LogList({ filter, initial }: { filter: LogFilter; initial: LogEntry[] }) {
  const [{ entries, hasOlder }, setShown] = useState(pageOf(initial));
  const [live, setLive] = useState(true);
  const [problem, setProblem] = useState<string>();
  const { pending, run } = useAction();

  useVisibleInterval(TAIL_MS, async () => {
    if (!live) return;
    const result = await callAction(readLogAction({ ...filter, after: entries[0]?.id }));
    setProblem(result.ok ? undefined : result.error.message);
    if (result.ok && result.data.length > 0) setShown((shown) => withNewer(shown, result.data));
  });

  function showOlder() {
    const before = entries.at(-1)?.id;
    void run(readLogAction({ ...filter, before }), (older) =>
      setShown((shown) =>
        shown.entries.at(-1)?.id === before
          ? { ...pageOf(older), entries: [...shown.entries, ...older] }
          : shown,
      ),
    );
  }

  return (
    <>
      <div className="flex items-start justify-between gap-3 pl-1">
        <Field
          inline
          label="Live"
          error={live ? problem : undefined}
          className="grid-cols-[auto_1fr] gap-x-3"
        >
          <Switch checked={live} onCheckedChange={setLive} />
        </Field>
        <Button asChild variant="ghost" size="sm">
          <a href={`/api/logs/${filter.stream}/file`} download>
            <Download aria-hidden />
            Whole stream
          </a>
        </Button>
      </div>
      <Card className="p-0">
        {entries.length > 0 ? (
          <ol aria-label="Entries, newest first" className="divide-y">
            {entries.map((entry) => (
              <LogRow key={entry.id} entry={entry} />
            ))}
          </ol>
        ) : filter.q || filter.subsystem ? (
          <EmptyState
            icon={SearchX}
            title="Nothing matches"
            description="Try fewer words, or another stream."
          />
        ) : (
          <EmptyState icon={ScrollText} title="No entries" description={STREAM_WORDS[filter.stream].empty} />
        )}
      </Card>
      {hasOlder && (
        <Button variant="secondary" pending={pending} onClick={showOlder}>
          Show older
        </Button>
      )}
    </>
  );
}
