import { Brain } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { useMessageActions } from "@/components/chat/messages/message-actions";
import { Button } from "@/components/ui/button";
import type { ChatMessage } from "@/engine/turn/chat-message";

const MemorySheet = dynamic(async () => (await import("./memory-sheet")).MemorySheet, {
  loading: () => null,
});

/** Says how much an answer recalled and saved, and opens to say what. */
export function MemoryMark({ answer: { id, metadata } }: { answer: ChatMessage }) {
  const { conversationId } = useMessageActions();
  const [open, setOpen] = useState(false);
  const recalled = metadata?.memory?.recalled ?? 0;
  const saved = metadata?.memory?.saved ?? 0;
  const words = [recalled > 0 && `Recalled ${recalled}`, saved > 0 && `Saved ${saved}`]
    .filter(Boolean)
    .join(", ");
  return (
    <>
      <Button
        variant="ghost"
        size={words ? "sm" : "icon"}
        aria-haspopup="dialog"
        aria-label={words ? `Memory: ${words}` : "Memory"}
        title="What was recalled and saved"
        className="gap-1.5 font-normal text-xs [&_svg]:size-4"
        onClick={() => setOpen(true)}
      >
        <Brain aria-hidden className={words && "text-primary"} />
        {words}
      </Button>
      {open && <MemorySheet conversationId={conversationId} answerId={id} onClose={() => setOpen(false)} />}
    </>
  );
}
