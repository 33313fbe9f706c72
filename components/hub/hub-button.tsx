import { Columns3 } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import type { HubSheetProps } from "./hub-sheet";

const HubSheet = dynamic(async () => (await import("./hub-sheet")).HubSheet, { loading: () => null });

const LABEL = "Ask several models";

export function HubButton(props: Omit<HubSheetProps, "onClose">) {
  const [open, setOpen] = useState(false);
  if (props.slots.length === 0) return null;
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label={LABEL}
        title={LABEL}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Columns3 />
      </Button>
      {open && <HubSheet {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
