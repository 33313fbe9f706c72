import { ChevronDown } from "lucide-react";
import Link from "next/link";
import { useHydrated } from "@/components/browser/use-hydrated";
import { Button } from "@/components/ui/button";
import { PLAIN, type PresetChoice } from "@/engine/brain/choice";
import { type SlotChoice, slotChoices } from "@/engine/model/slot-choices";

interface SlotPickerProps {
  slots: SlotChoice[];
  presets: PresetChoice[];
  /** The conversation's own, which holds in place of the default. */
  presetId: string | undefined;
  /** Undefined leaves the choice to the router. */
  chosen: SlotChoice | undefined;
  onChoose(slot: string | null): void;
}

const option = ({ slot, label, model }: SlotChoice) => (
  <option key={slot} value={slot}>
    {label === model ? label : `${label} · ${model}`}
  </option>
);

export function SlotPicker({ slots, presets, presetId, chosen, onChoose }: SlotPickerProps) {
  const hydrated = useHydrated();
  if (slots.length === 0) {
    return (
      <Button asChild variant="link" size="sm">
        <Link href="/account/models">Connect a model</Link>
      </Button>
    );
  }
  const usual = presets.find(({ id, isDefault }) => id !== PLAIN && (presetId ? id === presetId : isDefault));
  return (
    <div className="relative flex h-11 min-w-11 items-center gap-1 rounded-xl px-2 text-muted-foreground text-sm outline-ring hover:text-foreground has-focus-visible:outline-2">
      <span aria-hidden className="truncate">
        {chosen?.label ?? usual?.label ?? "Default"}
      </span>
      <ChevronDown aria-hidden className="size-3.5 shrink-0" />
      <select
        aria-label="Model"
        disabled={!hydrated}
        value={chosen?.slot ?? ""}
        onChange={(event) => onChoose(event.target.value || null)}
        className="absolute inset-0 w-full cursor-pointer bg-card text-base text-foreground opacity-0"
      >
        <option value="">{usual ? `Default · ${usual.label}` : "Default"}</option>
        {slotChoices(slots).map(option)}
        {presets.length > 0 && <optgroup label="Brain presets">{presets.map(option)}</optgroup>}
      </select>
    </div>
  );
}
