import { ThumbsDown, ThumbsUp } from "lucide-react";
import { Button } from "@/components/ui/button";
import type { ChatMessage } from "@/engine/turn/chat-message";
import { useMessageActions } from "./message-actions";

const THUMBS = [
  { rating: "up", label: "Good answer", Icon: ThumbsUp },
  { rating: "down", label: "Bad answer", Icon: ThumbsDown },
] as const;

export function Thumbs({ answer }: { answer: ChatMessage }) {
  const { rate } = useMessageActions();
  return THUMBS.map(({ rating, label, Icon }) => {
    const given = answer.metadata?.rating === rating;
    return (
      <Button
        key={rating}
        variant="ghost"
        size="icon"
        aria-label={label}
        aria-pressed={given}
        className="aria-pressed:text-primary [&_svg]:size-4"
        onClick={() => rate(answer, given ? null : rating)}
      >
        <Icon className={given ? "fill-current/25" : undefined} />
      </Button>
    );
  });
}
