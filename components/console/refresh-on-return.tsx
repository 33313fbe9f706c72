"use client";

import { useRouter } from "next/navigation";
import { isReachable } from "@/components/browser/is-reachable";
import { useWake } from "@/components/browser/use-wake";

/** A tab that was left in the background has missed what the agent and other pages did. */
export function RefreshOnReturn() {
  const router = useRouter();
  useWake(async () => {
    if (await isReachable()) router.refresh();
  });
  return null;
}
