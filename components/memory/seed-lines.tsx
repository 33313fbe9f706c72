import Link from "next/link";
import { deleteSeedLineAction } from "@/app/(app)/console/memory/actions";
import { Badge } from "@/components/ui/badge";
import { clipLine } from "@/engine/text/clip";
import { DeleteButton } from "./delete-button";

interface SeedLinesProps {
  seed: { index: number; label: string; lines: { id: string; text: string; untrusted?: boolean }[] };
  onChanged(): void;
}

/** Some lines of one memory seed, as an item of `MemoryItems`. */
export function SeedLines({ seed: { index, label, lines }, onChanged }: SeedLinesProps) {
  return (
    <li className="pr-1 pb-1 pl-4">
      <Link
        href="/console/memory"
        prefetch={false}
        className="wrap-anywhere flex min-h-11 items-center text-primary text-sm hover:underline"
      >
        Seed: {label}
      </Link>
      {lines.map(({ id: lineId, text, untrusted }) => (
        <div key={lineId} className="flex items-center">
          <p dir="auto" className="wrap-anywhere min-w-0 flex-1 py-1 text-[0.9375rem]">
            {text} {untrusted && <Badge variant="warning">From outside</Badge>}
          </p>
          <DeleteButton
            label={`Delete from the seed: ${clipLine(text, 60)}`}
            verb="Delete"
            question="Delete this line?"
            consequence="It goes from the seed and from every snapshot of it."
            remove={() => deleteSeedLineAction({ index, lineId })}
            onDone={onChanged}
          />
        </div>
      ))}
    </li>
  );
}
