"use client";

import { useRouter } from "next/navigation";
import { cancelRunAction, retryRunAction } from "@/app/(app)/console/runs/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { hasEnded } from "@/engine/jobs/run";
import type { RunSummary } from "@/engine/jobs/run-view";

export function RunControls({
  id,
  status,
  canRetry,
  heldBecause,
}: Pick<RunSummary, "id" | "status" | "canRetry" | "heldBecause">) {
  const router = useRouter();
  const [retrying, cancelling] = [useAction(), useAction()];
  return (
    <>
      {(canRetry || heldBecause) && (
        <Button
          pending={retrying.pending}
          onClick={() => retrying.run(retryRunAction({ id }), router.refresh)}
        >
          {heldBecause ? "Go on now" : "Retry"}
        </Button>
      )}
      {!hasEnded(status) && (
        <Button
          variant="secondary"
          pending={cancelling.pending}
          onClick={() => cancelling.run(cancelRunAction({ id }), router.refresh)}
        >
          Cancel
        </Button>
      )}
    </>
  );
}
