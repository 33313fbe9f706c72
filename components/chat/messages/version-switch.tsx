import { ChevronLeft, ChevronRight } from "lucide-react";
import { Button } from "@/components/ui/button";
import type { ChatMessage } from "@/engine/turn/chat-message";
import { useMessageActions } from "./message-actions";

/** "‹ 2/3 ›" on a message that was edited, or an answer that was regenerated. */
export function VersionSwitch({ message: { id, metadata } }: { message: ChatMessage }) {
  const { busy, switchTo } = useMessageActions();
  const siblings = metadata?.siblings;
  if (!siblings) return null;
  const at = siblings.indexOf(id);

  async function show(other: string) {
    await switchTo(other);
    // This switch goes with its message, so the focus moves to the one that took its place.
    requestAnimationFrame(() => document.getElementById(`versions-${other}`)?.focus());
  }

  const toward = (other: string | undefined) => ({
    variant: "ghost" as const,
    size: "icon" as const,
    disabled: busy || !other,
    onClick: () => other && show(other),
  });

  return (
    <fieldset
      id={`versions-${id}`}
      tabIndex={-1}
      aria-label={`Version ${at + 1} of ${siblings.length}`}
      className="flex shrink-0 items-center text-muted-foreground text-xs tabular-nums outline-none"
    >
      <Button aria-label="Previous version" {...toward(siblings[at - 1])}>
        <ChevronLeft className="scale-90" />
      </Button>
      <span className="pointer-events-none relative -mx-2">
        {at + 1}/{siblings.length}
      </span>
      <Button aria-label="Next version" {...toward(siblings[at + 1])}>
        <ChevronRight className="scale-90" />
      </Button>
    </fieldset>
  );
}
