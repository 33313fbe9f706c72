import { useEffect, useEffectEvent } from "react";

/** Calls back when the page is looked at again or the network returns: it may have missed anything. */
export function useWake(onWake: () => void): void {
  const wake = useEffectEvent(() => document.visibilityState === "visible" && onWake());
  useEffect(() => {
    const listening = new AbortController();
    document.addEventListener("visibilitychange", () => wake(), listening);
    window.addEventListener("online", () => wake(), listening);
    return () => listening.abort();
  }, []);
}
