import { useEffect, useState } from "react";
import { estimateReplayAction } from "@/app/(app)/(chat)/c/[id]/why/actions";
import { callAction } from "@/components/browser/call-action";

/** Typing and dragging change the request many times a second. */
const ASK_AFTER_MS = 150;

type Request = Parameters<typeof estimateReplayAction>[0];
type Result = Awaited<ReturnType<typeof estimateReplayAction>>;

/** The estimate for exactly this request, which must keep its identity. Undefined while it is being worked out. */
export function useEstimate(request: Request) {
  const [known, setKnown] = useState<{ request: Request; result: Result }>();
  const isKnown = known?.request === request;
  useEffect(() => {
    if (isKnown) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const result = await callAction(estimateReplayAction(request));
      if (wanted) setKnown({ request, result });
    }, ASK_AFTER_MS);
    return () => {
      clearTimeout(timer);
      wanted = false;
    };
  }, [request, isKnown]);
  return { estimate: isKnown ? known.result : undefined, retry: () => setKnown(undefined) };
}
