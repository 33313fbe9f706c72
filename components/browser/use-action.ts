import { useState } from "react";
import { toast } from "@/components/ui/toast";
import type { ActionResult } from "@/engine/errors";
import { callAction } from "./call-action";

/** Runs a control's server action: `pending` while it is under way, and a toast if it fails. */
export function useAction() {
  const [pending, setPending] = useState(false);
  async function run<Data>(call: Promise<ActionResult<Data>>, onDone?: (data: Data) => void): Promise<void> {
    setPending(true);
    const result = await callAction(call);
    setPending(false);
    if (result.ok) onDone?.(result.data);
    else toast.error(result.error.message);
  }
  return { pending, run };
}
