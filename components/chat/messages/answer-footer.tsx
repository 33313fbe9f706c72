import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { RunLink } from "@/components/hub/run-link";
import { MemoryMark } from "@/components/memory/memory-mark";
import { formatTokens } from "@/components/spend/format";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { WhyLink } from "@/components/why/why-link";
import { FORMAT_NAMES } from "@/engine/import/conversation";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";
import type { AnswerMetadata, ChatMessage, TurnOutcome } from "@/engine/turn/chat-message";
import { totalSaved } from "../context/tokens";
import { textOf } from "../session/transcript";
import { ReadAloud } from "../speech/speech";
import { formatCost } from "./format-cost";
import { useMessageActions } from "./message-actions";
import { Thumbs } from "./thumbs";
import { VersionSwitch } from "./version-switch";

const ENDINGS: Partial<Record<TurnOutcome, string>> = {
  stopped: "Stopped",
  steered: "Moved on to your next message",
};

const originOf = (from: NonNullable<AnswerMetadata["importedFrom"]>) =>
  from === "heartbeat" ? "Found by the heartbeat" : `Imported from ${FORMAT_NAMES[from]}`;

export function AnswerFooter({ answer, children }: { answer: ChatMessage; children?: ReactNode }) {
  const { regenerate, readOnly } = useMessageActions();
  const { metadata } = answer;
  if (!metadata?.outcome) {
    const waits = answer.parts.some(
      (part) => part.type === "dynamic-tool" && part.state === "approval-requested",
    );
    return (
      waits && (
        <div className="-ml-3.5">
          <WhyLink answerId={answer.id} />
        </div>
      )
    );
  }
  const text = textOf(answer);
  const saved = totalSaved(metadata);
  const facts = [
    ENDINGS[metadata.outcome],
    metadata.importedFrom && originOf(metadata.importedFrom),
    metadata.surface && `Asked in ${SURFACE_NAMES[metadata.surface]}`,
    metadata.preset,
    metadata.model,
    formatCost(metadata),
    saved > 0 && `${formatTokens(saved)} tokens saved`,
  ].filter(Boolean);
  const { inputTokens, outputTokens } = metadata;
  return (
    <div className="-ml-3.5 flex flex-wrap items-center text-muted-foreground text-xs">
      {text && <CopyButton text={text} label="Copy answer" className="[&_svg]:size-4" />}
      {text && <ReadAloud text={text} />}
      {!readOnly && metadata.importedFrom !== "heartbeat" && (
        <Button
          variant="ghost"
          size="icon"
          aria-label="Regenerate"
          className="[&_svg]:size-4"
          onClick={() => regenerate(answer)}
        >
          <RotateCw />
        </Button>
      )}
      {metadata.hubRun && <RunLink id={metadata.hubRun} />}
      {!metadata.importedFrom && !metadata.hubRun && (
        <>
          <Thumbs answer={answer} />
          <WhyLink answerId={answer.id} />
        </>
      )}
      <MemoryMark answer={answer} />
      <VersionSwitch message={answer} />
      <p
        title={inputTokens ? `${inputTokens} tokens in, ${outputTokens} out` : undefined}
        className="wrap-anywhere pl-3.5"
      >
        {facts.join(" · ")}
      </p>
      {children}
    </div>
  );
}
