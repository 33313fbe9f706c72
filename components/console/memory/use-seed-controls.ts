import { useRouter } from "next/navigation";
import { useOptimistic, useTransition } from "react";
import { editSeedAction } from "@/app/(app)/console/memory/actions";
import { callAction } from "@/components/browser/call-action";
import { toast } from "@/components/ui/toast";
import type { SeedView } from "@/engine/seeds/view";

type Controls = Partial<Pick<SeedView, "enabled" | "pinned" | "weight">>;

/** A control shows its new value at once, and the old one again if the server refuses. */
export function useSeedControls(stored: SeedView) {
  const router = useRouter();
  const [, startTransition] = useTransition();
  const [seed, show] = useOptimistic(stored, (shown, patch: Controls) => ({ ...shown, ...patch }));
  const set = (patch: Controls) =>
    startTransition(async () => {
      show(patch);
      const result = await callAction(editSeedAction({ index: stored.index, patch }));
      if (!result.ok) return toast.error(result.error.message);
      toast("Saved");
      startTransition(() => router.refresh());
    });
  return { seed, set };
}
