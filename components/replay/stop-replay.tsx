"use client";

import { stopReplayAction } from "@/app/(app)/(chat)/c/[id]/why/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Spinner } from "@/components/ui/spinner";

export function StopReplay({ id }: { id: string }) {
  const { pending, run } = useAction();
  return (
    <Card className="flex items-center gap-3 py-2.5 pr-2.5">
      <Spinner />
      <p role="status" className="min-w-0 flex-1 text-sm">
        Running. It goes on if you leave this page.
      </p>
      <Button variant="secondary" size="sm" pending={pending} onClick={() => run(stopReplayAction({ id }))}>
        Stop
      </Button>
    </Card>
  );
}
