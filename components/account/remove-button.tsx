"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmSheet } from "@/components/ui/confirm-sheet";
import { toast } from "@/components/ui/toast";
import type { ActionResult } from "@/engine/errors";

const DONE = {
  Revoke: "revoked",
  Unlink: "unlinked",
  Delete: "deleted",
  Remove: "removed",
  Suspend: "suspended",
};

interface RemoveButtonProps {
  verb: keyof typeof DONE;
  name: string;
  /** The button's words, where the verb alone would not say what goes. */
  label?: string;
  consequence: string;
  /** Where to go afterwards, from a page that shows only what is removed. */
  leaveFor?: string;
  remove(): Promise<ActionResult<unknown>>;
}

export function RemoveButton({ verb, name, label, consequence, leaveFor, remove }: RemoveButtonProps) {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  function done() {
    toast(`${name} is ${DONE[verb]}.`);
    if (leaveFor) router.replace(leaveFor);
    router.refresh();
  }
  return (
    <>
      <Button
        variant="outline"
        size="sm"
        aria-label={label ?? `${verb} ${name}`}
        onClick={() => setOpen(true)}
      >
        {label ?? verb}
      </Button>
      {open && (
        <ConfirmSheet
          {...{ verb, consequence, remove }}
          question={`${verb} ${name}?`}
          onDone={done}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
