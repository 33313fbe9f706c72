import { useCallback, useEffect, useState } from "react";
import { readAnswerMemoryAction } from "@/app/(app)/account/memory/actions";
import { callAction } from "@/components/browser/call-action";
import { Alert } from "@/components/ui/alert";
import { Section } from "@/components/ui/section";
import { Sheet } from "@/components/ui/sheet";
import { Spinner } from "@/components/ui/spinner";
import { ForgetButton } from "./forget-button";
import { MemoryItem, MemoryItems } from "./memory-item";
import { SeedLines } from "./seed-lines";
import { asShown } from "./shown";

type Read = Awaited<ReturnType<typeof readAnswerMemoryAction>>;
type Memory = Extract<Read, { ok: true }>["data"];

interface PartProps {
  memory: Memory;
  conversationId: string;
  onChanged(): void;
}

function Recalled({ memory: { recalled, gone, seeds }, onChanged }: PartProps) {
  const since = gone > 0 && `${gone} ${recalled.length > 0 ? "more " : ""}since deleted or superseded.`;
  return (
    <Section
      title="Recalled"
      description={since || (recalled.length + seeds.length === 0 && "Nothing in memory bore on this.")}
    >
      <MemoryItems>
        {recalled.map((item) => (
          <MemoryItem
            key={`${item.factId ?? item.messageId} ${item.text}`}
            item={item}
            onChanged={onChanged}
          />
        ))}
        {seeds.map((seed) => (
          <SeedLines key={seed.index} seed={seed} onChanged={onChanged} />
        ))}
      </MemoryItems>
    </Section>
  );
}

function Saved({ memory: { facts, searchable, ...memory }, conversationId, onChanged }: PartProps) {
  const description = memory.private
    ? "Nothing: this conversation is private."
    : searchable.length > 0
      ? "Your message and this answer can be searched, and recalled in other conversations."
      : "Your message and this answer are not in memory.";
  const forget = searchable.length > 0 && (
    <ForgetButton
      label="Forget this exchange"
      conversationId={conversationId}
      messageIds={searchable}
      onDone={onChanged}
    />
  );
  return (
    <Section title="Saved" description={description} action={forget}>
      <MemoryItems>
        {facts.map((fact) => (
          <MemoryItem key={fact.id} item={{ ...asShown(fact), conversationId: null }} onChanged={onChanged} />
        ))}
        {memory.noted && <SeedLines seed={memory.noted} onChanged={onChanged} />}
      </MemoryItems>
    </Section>
  );
}

interface MemorySheetProps {
  conversationId: string;
  answerId: string;
  onClose(): void;
}

export function MemorySheet({ conversationId, answerId, onClose }: MemorySheetProps) {
  const [read, setRead] = useState<Read>();
  const onChanged = useCallback(
    () => void callAction(readAnswerMemoryAction({ id: conversationId, messageId: answerId })).then(setRead),
    [conversationId, answerId],
  );
  useEffect(onChanged, [onChanged]);
  const parts = read?.ok && { memory: read.data, conversationId, onChanged };
  return (
    <Sheet open onOpenChange={onClose} title="Memory in this answer" className="flex flex-col gap-5 px-4">
      {!read && <Spinner />}
      {read?.ok === false && <Alert variant="destructive">{read.error.message}</Alert>}
      {parts && <Recalled {...parts} />}
      {parts && <Saved {...parts} />}
    </Sheet>
  );
}
