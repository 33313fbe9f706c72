"use client";

import { OctagonX } from "lucide-react";
import { createContext, type ReactNode, use, useCallback, useMemo, useState } from "react";
import { readStopAction, releaseStopAction } from "@/app/(app)/actions";
import { callAction } from "@/components/browser/call-action";
import { useAction } from "@/components/browser/use-action";
import { useWake } from "@/components/browser/use-wake";
import { Button } from "@/components/ui/button";

interface StopState {
  stopped: boolean;
  canResume: boolean;
}

const Context = createContext<(StopState & { refresh(): Promise<void> }) | null>(null);

export function EmergencyStopProvider({ initial, children }: { initial: StopState; children: ReactNode }) {
  const [state, setState] = useState(initial);
  const refresh = useCallback(async () => {
    const result = await callAction(readStopAction());
    if (result.ok) setState(result.data);
  }, []);
  useWake(refresh);
  return <Context value={useMemo(() => ({ ...state, refresh }), [state, refresh])}>{children}</Context>;
}

export function useEmergencyStop() {
  const value = use(Context);
  if (!value) throw new Error("useEmergencyStop needs an EmergencyStopProvider above it.");
  return value;
}

export function EmergencyStopBanner() {
  const { stopped, canResume, refresh } = useEmergencyStop();
  const { pending, run } = useAction();
  if (!stopped) return null;
  return (
    <div
      role="alert"
      className="flex min-h-14 items-center gap-3 border-destructive/30 border-b bg-destructive/10 py-1.5 pr-2 pl-4"
    >
      <OctagonX aria-hidden className="size-5 shrink-0 text-destructive" />
      <p className="flex-1 text-sm leading-snug">
        <strong className="font-semibold">Emergency stop is on.</strong>{" "}
        {canResume ? "Nothing runs until you resume." : "Only the owner can resume."}
      </p>
      {canResume && (
        <Button
          variant="outline"
          size="sm"
          pending={pending}
          onClick={() => run(releaseStopAction(), refresh)}
        >
          Resume
        </Button>
      )}
    </div>
  );
}
