"use client";

import { useTimeZone } from "@/components/shell/time-zone";
import { dayInWords } from "@/engine/time-zone";

export function Day({ date }: { date: Date }) {
  return (
    <time className="whitespace-nowrap" dateTime={date.toISOString()}>
      {dayInWords(date.getTime(), useTimeZone())}
    </time>
  );
}
