import { Trash2 } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { deleteLineUpAction, saveLineUpAction } from "@/app/(app)/(chat)/hub/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Input } from "@/components/ui/input";
import type { LineUp } from "@/engine/hub/line-up";
import { HUB_LIMITS, PATTERNS } from "@/engine/hub/patterns";
import type { SavedLineUp } from "@/engine/hub/views";

/** One tap puts a saved line-up into the form. */
export function LineUpChips({ saved, onPick }: { saved: SavedLineUp[]; onPick(lineUp: LineUp): void }) {
  if (saved.length === 0) return null;
  return (
    <ul aria-label="Saved line-ups" className="flex flex-wrap gap-2">
      {saved.map(({ id, name, lineUp }) => (
        <li key={id} className="max-w-full">
          <Button
            variant="secondary"
            size="sm"
            className="max-w-full rounded-full px-4"
            onClick={() => onPick(lineUp)}
          >
            <span dir="auto" className="truncate">
              {name}
            </span>
          </Button>
        </li>
      ))}
    </ul>
  );
}

interface KeeperProps {
  lineUp: LineUp;
  saved: SavedLineUp[];
  onChanged(): void;
}

/** Saves the form's line-up under a name, and deletes saved ones. */
export function LineUpKeeper({ lineUp, saved, onChanged }: KeeperProps) {
  const [typed, setTyped] = useState("");
  const saving = useAction();
  const deleting = useAction();
  const name = typed.trim();

  function save(event: SubmitEvent) {
    event.preventDefault();
    void saving.run(saveLineUpAction({ name, lineUp }), () => {
      setTyped("");
      onChanged();
    });
  }

  return (
    <Disclosure summary={saved.length > 0 ? "Save or delete a line-up" : "Save this line-up"}>
      <form onSubmit={save} className="flex gap-2">
        <Input
          aria-label="Name of the line-up"
          placeholder="A name for it"
          dir="auto"
          maxLength={HUB_LIMITS.nameChars}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" variant="secondary" disabled={!name} pending={saving.pending}>
          {saved.some((each) => each.name === name) ? "Replace" : "Save"}
        </Button>
      </form>
      <ul className="mt-1">
        {saved.map(({ id, name, lineUp }) => (
          <li key={id} className="flex items-center gap-2 pl-1 text-sm">
            <span dir="auto" className="truncate">
              {name}
            </span>
            <span className="flex-1 whitespace-nowrap text-muted-foreground">
              {PATTERNS[lineUp.pattern].name}
            </span>
            <Button
              variant="ghost"
              size="icon"
              aria-label={`Delete ${name}`}
              disabled={deleting.pending}
              onClick={() => deleting.run(deleteLineUpAction({ id }), onChanged)}
            >
              <Trash2 />
            </Button>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}
