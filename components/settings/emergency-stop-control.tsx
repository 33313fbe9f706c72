"use client";

import { engageStopAction, releaseStopAction } from "@/app/(app)/actions";
import { useAction } from "@/components/browser/use-action";
import { useEmergencyStop } from "@/components/shell/emergency-stop";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";

export function EmergencyStopControl({ forEverybody }: { forEverybody: boolean }) {
  const { stopped, canResume, refresh } = useEmergencyStop();
  const { pending, run } = useAction();
  return (
    <Card className="flex flex-col gap-3 sm:flex-row sm:items-center">
      <p className="flex-1 text-muted-foreground text-sm">
        Halts {forEverybody ? "everybody's" : "your"} running turns and commands, and refuses new ones until
        it is lifted. It holds across a restart.
      </p>
      <Button
        variant={stopped ? "outline" : "destructive"}
        disabled={stopped && !canResume}
        pending={pending}
        onClick={() => run(stopped ? releaseStopAction() : engageStopAction(), refresh)}
      >
        {stopped ? "Resume" : "Stop everything"}
      </Button>
    </Card>
  );
}
