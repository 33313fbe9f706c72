import { Clock, CornerDownRight } from "lucide-react";
import { Button } from "@/components/ui/button";
import type { WhenBusy } from "../session/chat-server";

const CHOICES = [
  { value: "steer", label: "Steer now", icon: CornerDownRight },
  { value: "wait", label: "Wait its turn", icon: Clock },
] as const;

/** What the message that is being written will do to the turn that is open. */
export function BusyChoice({ chosen, onChoose }: { chosen: WhenBusy; onChoose(value: WhenBusy): void }) {
  return (
    <fieldset aria-label="While the agent works" className="mb-1 flex justify-end gap-1">
      {CHOICES.map(({ value, label, icon: Icon }) => (
        <Button
          key={value}
          variant={value === chosen ? "secondary" : "ghost"}
          size="sm"
          aria-pressed={value === chosen}
          className="rounded-full border-4 border-transparent bg-clip-padding [&_svg]:size-4"
          // The keyboard stays open.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onChoose(value)}
        >
          <Icon aria-hidden />
          {label}
        </Button>
      ))}
    </fieldset>
  );
}
