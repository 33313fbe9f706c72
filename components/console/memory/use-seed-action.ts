import { useRouter } from "next/navigation";
import { useAction } from "@/components/browser/use-action";
import { toast } from "@/components/ui/toast";
import type { ActionResult } from "@/engine/errors";

/** Runs a change to the seeds, says that it is done, and shows the result. */
export function useSeedAction() {
  const router = useRouter();
  const { pending, run } = useAction();
  const change = (call: Promise<ActionResult<unknown>>, done: string, then?: () => void) =>
    run(call, () => {
      then?.();
      toast(done);
      router.refresh();
    });
  return { pending, change };
}
