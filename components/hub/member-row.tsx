import { Drama, X } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import { HUB_LIMITS } from "@/engine/hub/patterns";
import type { SlotView } from "@/engine/model/slot";

export interface Member {
  slot: string;
  persona: string;
}

interface MemberRowProps {
  /** Such as "Model 2". */
  name: string;
  member: Member;
  slots: SlotView[];
  onChange(member: Member): void;
  onRemove?: () => void;
}

export function MemberRow({ name, member, slots, onChange, onRemove }: MemberRowProps) {
  const [opened, setOpened] = useState(false);
  const { slot, persona } = member;
  const showsPersona = opened || persona !== "";
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-center gap-0.5">
        <Select
          aria-label={name}
          className="mr-1 min-w-0 flex-1"
          value={slot}
          onChange={({ target }) => onChange({ persona, slot: target.value })}
        >
          {!slots.some((each) => each.slot === slot) && (
            <option value={slot}>Slot {slot} (not set up)</option>
          )}
          {slots.map(({ slot, label, model }) => (
            <option key={slot} value={slot}>
              {label === model ? label : `${label} · ${model}`}
            </option>
          ))}
        </Select>
        {!showsPersona && (
          <Button
            variant="ghost"
            size="icon"
            aria-label={`Give ${name} a persona`}
            title="Give it a persona"
            onClick={() => setOpened(true)}
          >
            <Drama />
          </Button>
        )}
        {onRemove && (
          <Button variant="ghost" size="icon" aria-label={`Remove ${name}`} onClick={onRemove}>
            <X />
          </Button>
        )}
      </div>
      {showsPersona && (
        <div className="mb-1 flex items-start gap-2.5 pl-2.5">
          <Drama aria-hidden className="mt-3.5 size-4.5 shrink-0 text-muted-foreground" />
          <Textarea
            aria-label={`Persona of ${name}`}
            autoFocus={opened}
            dir="auto"
            rows={1}
            maxLength={HUB_LIMITS.personaChars}
            placeholder="You are a hard critic."
            value={persona}
            onFocus={() => setOpened(true)}
            onChange={({ target }) => onChange({ slot, persona: target.value })}
          />
        </div>
      )}
    </div>
  );
}
