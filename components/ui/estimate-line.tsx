import type { ActionResult } from "@/engine/errors";
import { Alert } from "./alert";
import { Button } from "./button";

interface EstimateLineProps<Estimate> {
  /** Undefined while it is being worked out. */
  estimate: ActionResult<Estimate> | undefined;
  describe(estimate: Estimate): string;
  retry(): void;
}

/** What something will cost, or why it cannot be done. */
export function EstimateLine<Estimate>({ estimate, describe, retry }: EstimateLineProps<Estimate>) {
  return estimate?.ok === false ? (
    <Alert variant="destructive">
      {estimate.error.message}
      <Button variant="link" size="sm" className="-mb-2 -ml-3 flex" onClick={retry}>
        Try again
      </Button>
    </Alert>
  ) : (
    <p role="status" className="min-h-10 text-muted-foreground text-sm sm:min-h-5">
      {estimate ? describe(estimate.data) : "Working out the cost…"}
    </p>
  );
}
