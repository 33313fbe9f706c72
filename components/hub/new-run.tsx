"use client";

import { Plus } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { HubSheet, type HubSheetProps } from "./hub-sheet";

/** Starts a run that belongs to no conversation yet. */
export function NewRun({ userId, slots }: Pick<HubSheetProps, "userId" | "slots">) {
  const [open, setOpen] = useState(false);
  const [text, setText] = useState("");
  if (slots.length === 0) {
    return (
      <Button asChild className="self-start">
        <Link href="/account/models">Connect a model</Link>
      </Button>
    );
  }
  return (
    <>
      <Button className="self-start" onClick={() => setOpen(true)}>
        <Plus aria-hidden />
        Ask several models
      </Button>
      {open && (
        <HubSheet
          userId={userId}
          slots={slots}
          draft={{ text, setText, files: [] }}
          place={{}}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
