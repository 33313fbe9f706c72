"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { cancelImportAction } from "@/app/(app)/account/history/actions";
import { Day } from "@/components/account/day";
import { useAction } from "@/components/browser/use-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { FORMAT_NAMES } from "@/engine/import/conversation";
import { describeCounts } from "@/engine/import/describe-import";
import type { ImportView } from "@/engine/import/import-view";
import { ProgressBar } from "./progress-bar";

function Standing({ status, waiting, cancelled, failed, progress }: ImportView) {
  if (status === "running") return <Badge>{waiting ? "Waiting" : `${Math.floor(progress * 100)}%`}</Badge>;
  if (cancelled) return <Badge>Cancelled</Badge>;
  if (status === "failed") return <Badge variant="destructive">Failed</Badge>;
  return failed > 0 ? <Badge variant="warning">Done in part</Badge> : <Badge variant="success">Done</Badge>;
}

export function ImportRow({ view, children }: { view: ImportView; children?: ReactNode }) {
  const router = useRouter();
  const { pending, run } = useAction();
  const { id, filename, status, cancelled, progress, formats, error, problems } = view;
  const from = formats.map((format) => FORMAT_NAMES[format]).join(", ");
  return (
    <li className="wrap-anywhere flex flex-col gap-1 px-4 py-3 text-sm">
      <div className="flex items-start justify-between gap-3">
        <p className="min-w-0 font-medium text-[0.9375rem]">{filename}</p>
        <Standing {...view} />
      </div>
      <p className="text-muted-foreground">
        <Day date={new Date(view.createdAt)} />
        {from && ` · from ${from}`}
      </p>
      <p>{describeCounts(view)}</p>
      {error && <p className={cancelled ? "text-muted-foreground" : "text-destructive"}>{error}</p>}
      {status === "running" && (
        <div className="grid grid-cols-[1fr_auto] items-center gap-3">
          <ProgressBar label={`Importing ${filename}`} share={progress} />
          <Button
            variant="secondary"
            size="sm"
            pending={pending || cancelled}
            onClick={() => run(cancelImportAction({ id }), router.refresh)}
          >
            Cancel
          </Button>
        </div>
      )}
      {problems.length > 0 && (
        <Disclosure summary={`What was left out (${problems.length})`} className="-mb-2">
          <ul className="flex flex-col gap-2 pt-2">
            {[...problems.entries()].map(([place, { what, reason }]) => (
              <li key={place}>
                <bdi className="font-medium">{what}</bdi>
                <p className="text-muted-foreground">{reason}</p>
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
      {children}
    </li>
  );
}
