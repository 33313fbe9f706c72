import type { ReactNode } from "react";
import { sliceWhole } from "@/engine/text/clip";

/** What is shown before the first match of a text that is too long to show whole. */
const LEAD_CHARS = 80;

export function Highlighted({ text, spans }: { text: string; spans: readonly [number, number][] }) {
  const lead = (spans[0]?.[0] ?? 0) - LEAD_CHARS;
  let at = lead > LEAD_CHARS ? lead : 0;
  const pieces: ReactNode[] = at > 0 ? ["…"] : [];
  for (const [start, end] of spans) {
    pieces.push(
      sliceWhole(text, at, start),
      <mark key={start} className="rounded-xs bg-primary/20 text-foreground">
        {sliceWhole(text, start, end)}
      </mark>,
    );
    at = end;
  }
  return [...pieces, sliceWhole(text, at)];
}
