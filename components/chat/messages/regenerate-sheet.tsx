import { Cpu, Layers, Sparkles } from "lucide-react";
import { MenuItem } from "@/components/ui/menu-item";
import { Sheet } from "@/components/ui/sheet";
import { type SlotChoice, slotChoices } from "@/engine/model/slot-choices";

interface RegenerateSheetProps {
  slots: SlotChoice[];
  presets: SlotChoice[];
  busy: boolean;
  onChoose(slot: string | undefined): void;
  onClose(): void;
}

export function RegenerateSheet({ slots, presets, busy, onChoose, onClose }: RegenerateSheetProps) {
  return (
    <Sheet
      open
      onOpenChange={onClose}
      title="Answer again with"
      description={`${busy ? "This stops the agent. " : ""}The old answer is kept.`}
      className="px-2"
    >
      <MenuItem icon={Sparkles} label="Default" onClick={() => onChoose(undefined)} />
      {[...slotChoices(slots), ...presets].map(({ slot, label, model }) => (
        <MenuItem
          key={slot}
          icon={presets.some((preset) => preset.slot === slot) ? Layers : Cpu}
          label={label}
          help={label === model ? undefined : model}
          onClick={() => onChoose(slot)}
        />
      ))}
    </Sheet>
  );
}
