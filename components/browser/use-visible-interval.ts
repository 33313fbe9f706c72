import { useEffect, useEffectEvent, useRef } from "react";
import { useWake } from "./use-wake";

/** Runs `work` every `ms` while the page is looked at, and on coming back to it; never twice at once. */
export function useVisibleInterval(ms: number, work: () => Promise<void>): void {
  const busy = useRef(false);
  async function once() {
    if (busy.current || document.visibilityState !== "visible") return;
    busy.current = true;
    await work().finally(() => {
      busy.current = false;
    });
  }
  const tick = useEffectEvent(once);
  useEffect(() => {
    const timer = setInterval(() => tick(), ms);
    return () => clearInterval(timer);
  }, [ms]);
  useWake(once);
}
