"use client";

import { useRouter } from "next/navigation";
import { clearRiskAction } from "@/app/(app)/console/s17/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";

export function ClearRisk() {
  const router = useRouter();
  const { pending, run } = useAction();
  return (
    <Button
      variant="outline"
      pending={pending}
      onClick={() => run(clearRiskAction(), () => router.refresh())}
    >
      It is fine: clear it
    </Button>
  );
}
