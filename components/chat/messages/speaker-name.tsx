import { cn } from "@/components/ui/cn";
import type { ChatMessage } from "@/engine/turn/chat-message";

export function SpeakerName({ message, className }: { message: ChatMessage; className?: string }) {
  const name = message.metadata?.name;
  if (!name) return null;
  return (
    <p className={cn("wrap-anywhere font-medium text-muted-foreground text-xs", className)}>
      <bdi>{name}</bdi>
    </p>
  );
}
