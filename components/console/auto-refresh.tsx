"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { isReachable } from "@/components/browser/is-reachable";
import { useVisibleInterval } from "@/components/browser/use-visible-interval";
import { Alert } from "@/components/ui/alert";

/** Draws the page afresh while somebody is looking at it, and says so when it cannot. */
export function AutoRefresh({ seconds }: { seconds: number }) {
  const router = useRouter();
  const [stale, setStale] = useState(false);
  useVisibleInterval(seconds * 1000, async () => {
    const reachable = await isReachable();
    setStale(!reachable);
    if (reachable) router.refresh();
  });
  if (!stale) return null;
  return <Alert variant="destructive">The server cannot be reached, so this page may be out of date.</Alert>;
}
