import Link from "next/link";
import type { Subsystem } from "@/engine/settings/kinds";

/** Says on a part's own tab that it is off, and what follows from that. */
export function SwitchedOff({ subsystem, children }: { subsystem: Subsystem; children: string }) {
  return (
    <p className="rounded-2xl bg-warning/10 px-4 py-3 text-sm text-warning">
      {children}{" "}
      <Link href={`/console/system#${subsystem}`} className="font-medium underline underline-offset-4">
        Turn it on
      </Link>
    </p>
  );
}
