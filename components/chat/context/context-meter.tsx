import { Button } from "@/components/ui/button";
import type { AnswerMetadata } from "@/engine/turn/chat-message";
import { percentFull } from "./tokens";

const NEARLY_FULL = 75;

export function ContextMeter({ context, onOpen }: { context: AnswerMetadata["context"]; onOpen(): void }) {
  const percent = context && percentFull(context);
  return (
    <Button
      variant="ghost"
      size="sm"
      aria-label={percent === undefined ? "Context" : `Context: ${percent}% full`}
      className="min-w-11 gap-1.5 px-2 font-normal tabular-nums"
      onClick={onOpen}
    >
      <svg aria-hidden viewBox="0 0 20 20" fill="none" strokeWidth={3} className="-rotate-90">
        <circle cx={10} cy={10} r={8} className="stroke-input" />
        <circle
          cx={10}
          cy={10}
          r={8}
          pathLength={100}
          strokeDasharray={`${percent ?? 0} 100`}
          className={(percent ?? 0) < NEARLY_FULL ? "stroke-primary" : "stroke-warning"}
        />
      </svg>
      {percent !== undefined && `${percent}%`}
    </Button>
  );
}
