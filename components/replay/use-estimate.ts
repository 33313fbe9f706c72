import { useEffect, useState } from "react";
import { estimateReplayAction } from "@/app/(app)/(chat)/c/[id]/why/actions";
import { callAction } from "@/components/browser/call-action";

type Request = Parameters<typeof estimateReplayAction>[0];
type Result = Awaited<ReturnType<typeof estimateReplayAction>>;

/** The estimate for exactly this request, which must keep its identity. Undefined while it is being worked out. */
export function useEstimate(request: Request) {
  const [known, setKnown] = useState<{ request: Request; result: Result }>();
  const isKnown = known?.request === request;
  useEffect(() => {
    if (isKnown) return;
    let wanted = true;
    void callAction(estimateReplayAction(request)).then((result) => wanted && setKnown({ request, result }));
    return () => {
      wanted = false;
    };
  }, [request, isKnown]);
  return { estimate: isKnown ? known.result : undefined, retry: () => setKnown(undefined) };
}
