import { Compass } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import type { Firing } from "@/engine/edcm/record";

const DirectiveSheet = dynamic(async () => (await import("./directive-sheet")).DirectiveSheet, {
  ssr: false,
});

/** Says that the model was given directives for this answer, and opens to say which and why. */
export function DirectiveMark({ fired }: { fired: readonly Firing[] }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
        className="-outline-offset-2 flex min-h-11 items-center gap-2 rounded-lg text-muted-foreground text-sm transition-colors hover:text-foreground"
      >
        <Compass aria-hidden className="size-4 text-primary" />
        Corrected course
      </button>
      {open && <DirectiveSheet fired={fired} onClose={() => setOpen(false)} />}
    </>
  );
}
