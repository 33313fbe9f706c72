import { Section } from "@/components/ui/section";
import { Sheet } from "@/components/ui/sheet";
import type { PinView } from "@/engine/pins/pins";
import type { AnswerMetadata } from "@/engine/turn/chat-message";
import { CurrentSummary } from "./current-summary";
import { PinnedRules } from "./pinned-rules";
import { percentFull, totalSaved } from "./tokens";

const SAVINGS = [
  ["shaped", "Noise cut from tool output"],
  ["pruned", "Old tool output left out"],
  ["cached", "Cached by the provider, at a lower price"],
] as const;

const exactly = (count: number) => count.toLocaleString("en-US");

interface ContextSheetProps {
  conversationId: string;
  /** Of the last answer that measured the window. */
  measured: AnswerMetadata | undefined;
  pins: PinView[];
  onPins(pins: PinView[]): void;
  onClose(): void;
}

export function ContextSheet({ conversationId, measured = {}, pins, onPins, onClose }: ContextSheetProps) {
  const { context, savedTokens } = measured;
  return (
    <Sheet
      open
      onOpenChange={onClose}
      title="What the agent has in view"
      className="flex flex-col gap-6 px-4"
    >
      <Section
        title={context ? `The model's window is ${percentFull(context)}% full` : "The model's window"}
        description={
          context
            ? `${exactly(context.usedTokens)} of ${exactly(context.windowTokens)} tokens. Room is kept for the answer, so well before it fills, old tool output is left out and earlier messages are summarised. Nothing is deleted.`
            : "The next answer will show how full it is."
        }
      >
        {context && (
          <div aria-hidden className="mx-1 h-2 overflow-hidden rounded-full bg-muted">
            <div className="h-full rounded-full bg-primary" style={{ width: `${percentFull(context)}%` }} />
          </div>
        )}
      </Section>
      <PinnedRules conversationId={conversationId} pins={pins} onChange={onPins} />
      {savedTokens && totalSaved(measured) > 0 && (
        <Section title={`${exactly(totalSaved(measured))} tokens saved in the last answer`}>
          <dl className="grid grid-cols-[1fr_auto] gap-x-4 gap-y-1.5 px-1 text-sm">
            {SAVINGS.filter(([kind]) => savedTokens[kind] > 0).map(([kind, label]) => (
              <div key={kind} className="contents">
                <dt className="text-muted-foreground">{label}</dt>
                <dd className="text-right tabular-nums">{exactly(savedTokens[kind])}</dd>
              </div>
            ))}
          </dl>
        </Section>
      )}
      <CurrentSummary conversationId={conversationId} />
    </Sheet>
  );
}
