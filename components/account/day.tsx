"use client";

import { useHydrated } from "@/components/browser/use-hydrated";

/** In the reader's own time zone, which the server does not know. */
export function Day({ date }: { date: Date }) {
  const timeZone = useHydrated() ? undefined : "UTC";
  return (
    <time className="whitespace-nowrap" dateTime={date.toISOString()}>
      {date.toLocaleDateString("en", { dateStyle: "medium", timeZone })}
    </time>
  );
}
