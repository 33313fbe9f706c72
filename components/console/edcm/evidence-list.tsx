import type { Evidence } from "@/engine/edcm/metric";

type Quote = Omit<Evidence, "turn"> & Partial<Pick<Evidence, "turn">>;

/** A pasted conversation numbers its turns and names its speakers. The user's own does neither. */
function sourceOf({ turn, actor }: Quote): string {
  if (turn === undefined)
    return actor === null ? "Your instructions or pins" : actor === "user" ? "You" : "Agent";
  return turn === null ? "Given" : `Turn ${turn + 1}, ${actor}`;
}

export function EvidenceList({ evidence }: { evidence: readonly Quote[] }) {
  return (
    <ul className="flex flex-col gap-2.5">
      {evidence.map((quote, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes, and two quotations may be alike
        <li key={at} className="wrap-anywhere border-l-2 pl-3 text-sm">
          <q dir="auto">{quote.words}</q>
          <p className="text-muted-foreground text-xs">
            {sourceOf(quote)} · {quote.why}
          </p>
        </li>
      ))}
    </ul>
  );
}
