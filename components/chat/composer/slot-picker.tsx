import { ChevronDown } from "lucide-react";
import Link from "next/link";
import { useEffect, useState } from "react";
import { localStore } from "@/components/browser/local-store";
import { Button } from "@/components/ui/button";
import type { SlotView } from "@/engine/model/slot";
import type { ChatMessage } from "@/engine/turn/chat-message";

/** A conversation stays with the model that last answered in it; a new one takes this device's last choice. */
export function useSlotChoice(key: string, slots: SlotView[], messages: ChatMessage[]) {
  const [picked, setPicked] = useState<string>();
  const [remembered, setRemembered] = useState<string | null>(null);
  useEffect(() => setRemembered(localStore.read(key)), [key]);

  const lastUsed = messages.findLast(({ metadata }) => metadata?.slot)?.metadata?.slot;
  const wanted = [picked, lastUsed, remembered].map((name) => slots.find(({ slot }) => slot === name));
  function choose(slot: string) {
    setPicked(slot);
    localStore.write(key, slot);
  }
  return [wanted.find(Boolean) ?? slots[0], choose] as const;
}

interface SlotPickerProps {
  slots: SlotView[];
  chosen: SlotView | undefined;
  onChoose(slot: string): void;
}

export function SlotPicker({ slots, chosen, onChoose }: SlotPickerProps) {
  if (!chosen) {
    return (
      <Button asChild variant="link" size="sm">
        <Link href="/account/models">Connect a model</Link>
      </Button>
    );
  }
  return (
    <div className="relative flex h-11 min-w-11 items-center gap-1 rounded-xl px-2 text-muted-foreground text-sm outline-ring hover:text-foreground has-focus-visible:outline-2">
      <span aria-hidden className="truncate">
        {chosen.label}
      </span>
      <ChevronDown aria-hidden className="size-3.5 shrink-0" />
      <select
        aria-label="Model"
        value={chosen.slot}
        onChange={(event) => onChoose(event.target.value)}
        className="absolute inset-0 w-full cursor-pointer bg-card text-base text-foreground opacity-0"
      >
        {slots.map(({ slot, label, model }) => (
          <option key={slot} value={slot}>
            {label === model ? label : `${label} · ${model}`}
          </option>
        ))}
      </select>
    </div>
  );
}
