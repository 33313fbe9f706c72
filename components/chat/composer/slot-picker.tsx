import { ChevronDown } from "lucide-react";
import Link from "next/link";
import { Button } from "@/components/ui/button";
import { type SlotChoice, slotChoices } from "@/engine/model/slot-choices";

interface SlotPickerProps {
  slots: SlotChoice[];
  /** Undefined leaves the choice to the router. */
  chosen: SlotChoice | undefined;
  onChoose(slot: string | null): void;
}

export function SlotPicker({ slots, chosen, onChoose }: SlotPickerProps) {
  if (slots.length === 0) {
    return (
      <Button asChild variant="link" size="sm">
        <Link href="/account/models">Connect a model</Link>
      </Button>
    );
  }
  return (
    <div className="relative flex h-11 min-w-11 items-center gap-1 rounded-xl px-2 text-muted-foreground text-sm outline-ring hover:text-foreground has-focus-visible:outline-2">
      <span aria-hidden className="truncate">
        {chosen?.label ?? "Default"}
      </span>
      <ChevronDown aria-hidden className="size-3.5 shrink-0" />
      <select
        aria-label="Model"
        value={chosen?.slot ?? ""}
        onChange={(event) => onChoose(event.target.value || null)}
        className="absolute inset-0 w-full cursor-pointer bg-card text-base text-foreground opacity-0"
      >
        <option value="">Default</option>
        {slotChoices(slots).map(({ slot, label, model }) => (
          <option key={slot} value={slot}>
            {label === model ? label : `${label} · ${model}`}
          </option>
        ))}
      </select>
    </div>
  );
}
