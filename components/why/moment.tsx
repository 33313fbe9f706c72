"use client";

import { useHydrated } from "@/components/browser/use-hydrated";

/** In the reader's own time zone, which the server does not know. */
export function Moment({ at }: { at: string }) {
  const words =
    useHydrated() && new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  return <time dateTime={at}>{words || `${at.slice(0, 19).replace("T", " ")} UTC`}</time>;
}
