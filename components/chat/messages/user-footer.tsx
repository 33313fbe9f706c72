import { Clock, Pencil, Pin } from "lucide-react";
import { Button } from "@/components/ui/button";
import type { ChatMessage } from "@/engine/turn/chat-message";
import { textOf } from "../session/transcript";
import { useMessageActions } from "./message-actions";
import { VersionSwitch } from "./version-switch";

const QUIET = "pointer-fine:opacity-0 focus-visible:opacity-100 group-hover:opacity-100 [&_svg]:size-4";

export function UserFooter({ message, pinned }: { message: ChatMessage; pinned: boolean }) {
  const { edit, pin, showPins, takeBack, readOnly } = useMessageActions();
  if (message.metadata?.waiting) {
    return (
      <p className="flex items-center gap-1.5 -my-3 text-muted-foreground text-xs">
        <Clock aria-hidden className="size-3.5" />
        Waits until the agent has finished
        <Button variant="link" size="sm" className="px-2 text-xs" onClick={takeBack}>
          Take back
        </Button>
      </p>
    );
  }
  return (
    <div className="-mt-2 -mr-1 -mb-4 flex min-h-11 items-center">
      {!readOnly && !pinned && textOf(message) && (
        <Button
          variant="ghost"
          size="icon"
          aria-label="Pin as a rule"
          className={QUIET}
          onClick={() => pin(message)}
        >
          <Pin />
        </Button>
      )}
      {!readOnly && (
        <Button variant="ghost" size="icon" aria-label="Edit" className={QUIET} onClick={() => edit(message)}>
          <Pencil />
        </Button>
      )}
      {pinned && (
        <Button
          variant="ghost"
          size="sm"
          className="gap-1.5 font-normal text-xs [&_svg]:size-3.5"
          onClick={showPins}
        >
          <Pin aria-hidden className="fill-current text-primary" />
          Rule pinned
        </Button>
      )}
      <VersionSwitch message={message} />
    </div>
  );
}
