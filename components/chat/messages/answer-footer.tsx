import { CopyButton } from "@/components/ui/copy-button";
import type { ChatMessage, TurnOutcome } from "@/engine/turn/chat-message";
import { textOf } from "../session/transcript";
import { formatCost } from "./format-cost";

const ENDINGS: Partial<Record<TurnOutcome, string>> = {
  stopped: "Stopped",
  steered: "Moved on to your next message",
};

export function AnswerFooter({ answer }: { answer: ChatMessage }) {
  const { metadata } = answer;
  if (!metadata?.outcome) return null;
  const text = textOf(answer);
  const facts = [ENDINGS[metadata.outcome], metadata.model, formatCost(metadata)].filter(Boolean);
  const { inputTokens, outputTokens } = metadata;
  return (
    <div className="flex min-h-8 items-center text-muted-foreground text-xs">
      {text && <CopyButton text={text} label="Copy answer" className="-ml-3.5 [&_svg]:size-4" />}
      <p
        title={inputTokens ? `${inputTokens} tokens in, ${outputTokens} out` : undefined}
        className="wrap-anywhere"
      >
        {facts.join(" · ")}
      </p>
    </div>
  );
}
