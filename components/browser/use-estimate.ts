import { useEffect, useState } from "react";
import type { ActionResult } from "@/engine/errors";
import { callAction } from "./call-action";

/** Typing and dragging change the request many times a second. */
const ASK_AFTER_MS = 150;

/** The estimate for exactly this request, which must keep its identity. Undefined while it is being worked out. */
export function useEstimate<Request, Estimate>(
  estimateAction: (request: Request) => Promise<ActionResult<Estimate>>,
  request: Request,
) {
  const [known, setKnown] = useState<{ request: Request; result: ActionResult<Estimate> }>();
  const isKnown = known?.request === request;
  useEffect(() => {
    if (isKnown) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const result = await callAction(estimateAction(request));
      if (wanted) setKnown({ request, result });
    }, ASK_AFTER_MS);
    return () => {
      clearTimeout(timer);
      wanted = false;
    };
  }, [estimateAction, request, isKnown]);
  return { estimate: isKnown ? known.result : undefined, retry: () => setKnown(undefined) };
}
