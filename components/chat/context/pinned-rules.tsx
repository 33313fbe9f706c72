import { PinOff } from "lucide-react";
import { type FormEvent, useRef, useState } from "react";
import { addPinAction, removePinAction } from "@/app/(app)/(chat)/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import { Textarea } from "@/components/ui/textarea";
import type { PinView } from "@/engine/pins/pins";

interface PinnedRulesProps {
  conversationId: string;
  pins: PinView[];
  onChange(pins: PinView[]): void;
}

export function PinnedRules({ conversationId: id, pins, onChange }: PinnedRulesProps) {
  const [text, setText] = useState("");
  const form = useRef<HTMLFormElement>(null);
  const adding = useAction();
  const removing = useAction();

  function add(event: FormEvent) {
    event.preventDefault();
    void adding.run(addPinAction({ id, source: { text } }), (now) => {
      setText("");
      onChange(now);
    });
  }

  function unpin(pinId: string) {
    // The button goes with its rule, and would take the keyboard's focus along.
    form.current?.focus({ preventScroll: true });
    void removing.run(removePinAction({ id, pinId }), onChange);
  }

  return (
    <Section
      title="Pinned rules"
      description={`The agent gets these word for word, however long you talk.${pins.length > 0 ? "" : " Say “From now on, …” in a message, or write one here."}`}
    >
      {pins.length > 0 && (
        <ul className="divide-y rounded-2xl border">
          {pins.map((pin) => (
            <li key={pin.id} className="flex items-start gap-1 pr-1 pl-3.5">
              <div className="min-w-0 flex-1 py-3 text-sm">
                <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
                  {pin.text}
                </p>
                {!pin.active && <p className="text-muted-foreground text-xs">Holds on another branch only</p>}
              </div>
              <Button
                variant="ghost"
                size="icon"
                aria-label={`Unpin: ${pin.text.slice(0, 80)}`}
                onClick={() => unpin(pin.id)}
              >
                <PinOff className="scale-90" />
              </Button>
            </li>
          ))}
        </ul>
      )}
      <form ref={form} tabIndex={-1} className="flex items-end gap-2 outline-none" onSubmit={add}>
        <Textarea
          aria-label="New rule"
          placeholder="Add a rule"
          rows={1}
          dir="auto"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <Button type="submit" variant="secondary" pending={adding.pending} disabled={!text.trim()}>
          Pin
        </Button>
      </form>
    </Section>
  );
}
