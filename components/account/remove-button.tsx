"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";
import { toast } from "@/components/ui/toast";
import type { ActionResult } from "@/engine/errors";

const DONE = { Revoke: "revoked", Unlink: "unlinked", Delete: "deleted" };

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

/** Asks first, because a stray tap cannot be undone. */
export function RemoveButton({ verb, name, label, consequence, leaveFor, remove }: RemoveButtonProps) {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const { pending, run } = useAction();
  function done() {
    setOpen(false);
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
      <Sheet open={open} onOpenChange={setOpen} title={`${verb} ${name}?`} description={consequence}>
        <Button
          variant="destructive"
          className="w-full"
          pending={pending}
          onClick={() => run(remove(), done)}
        >
          {verb}
        </Button>
      </Sheet>
    </>
  );
}
