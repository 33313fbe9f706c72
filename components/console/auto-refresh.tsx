"use client";

import { useRouter } from "next/navigation";
import { useVisibleInterval } from "@/components/browser/use-visible-interval";

/** Draws the page afresh while somebody is looking at it. */
export function AutoRefresh({ seconds }: { seconds: number }) {
  const router = useRouter();
  useVisibleInterval(seconds * 1000, async () => {
    // Next answers a refresh that fails with a whole new page, which would be the browser's error page.
    const reachable = await fetch("/api/health").then(
      ({ ok }) => ok,
      () => false,
    );
    if (reachable) router.refresh();
  });
  return null;
}
