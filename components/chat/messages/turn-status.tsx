import { Play, RotateCw } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Spinner } from "@/components/ui/spinner";
import type { ChatState } from "../session/chat-session";

const FOLLOW_UPS = {
  continue: { label: "Continue", icon: Play },
  failed: { label: "Try again", icon: RotateCw },
};

const ANNOUNCEMENTS = { running: "Working", waiting: "Waiting for your approval", idle: "Ready" };

/** The line under the last message: what is going on, or what one tap would do next. */
export function TurnStatus({ state, onSay }: { state: ChatState; onSay(text: string): void }) {
  const { status, reconnecting, messages } = state;
  const outcome = status === "idle" ? messages.at(-1)?.metadata?.outcome : undefined;
  const followUp = outcome === "continue" || outcome === "failed" ? FOLLOW_UPS[outcome] : undefined;
  const ended = messages.at(-1)?.metadata?.outcome !== undefined;
  return (
    <>
      <p role="status" className="text-muted-foreground text-sm">
        {reconnecting ? (
          <span className="flex h-11 items-center gap-2">
            <Spinner />
            Reconnecting
          </span>
        ) : (
          <span className="sr-only">{ANNOUNCEMENTS[status]}</span>
        )}
      </p>
      {status === "running" && !reconnecting && !ended && (
        <div aria-hidden className="flex h-11 items-center pl-0.5">
          <span className="size-3 animate-pulse rounded-full bg-primary" />
        </div>
      )}
      {followUp && (
        <Button variant="outline" size="sm" className="mt-1" onClick={() => onSay(followUp.label)}>
          <followUp.icon aria-hidden className="scale-90" />
          {followUp.label}
        </Button>
      )}
    </>
  );
}
