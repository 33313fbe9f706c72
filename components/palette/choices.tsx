import { useRouter } from "next/navigation";
import { type RefObject, useEffect, useEffectEvent, useState } from "react";
import { isComposing } from "@/components/browser/is-composing";
import { counted } from "@/engine/text/counted";
import type { Choice } from "./choice";
import type { Audience } from "./destinations";
import { useChoices } from "./use-choices";

interface ChoicesProps {
  audience: Audience;
  typed: string;
  /** It keeps the focus, and its keys move through the list. */
  field: RefObject<HTMLInputElement | null>;
  listId: string;
  /** Enter was pressed, perhaps before this had loaded. */
  entered: boolean;
  onActive(optionId: string): void;
  onClose(): void;
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

const keyOf = (choice: Choice) => `${choice.title} ${"href" in choice ? choice.href : ""}`;

export function Choices({ audience, typed, field, listId, entered, onActive, onClose }: ChoicesProps) {
  const router = useRouter();
  const { groups, settled, problem } = useChoices(audience, typed);
  const all = groups.flatMap(({ choices }) => choices);
  // By key and not by place, so that a late reply does not move what was picked.
  const [picked, setPicked] = useState<{ typed: string; key: string }>();
  const pickedAt = picked?.typed === typed ? all.findIndex((choice) => keyOf(choice) === picked.key) : -1;
  const at = Math.max(0, pickedAt);
  const activeId = `${listId}-${at}`;
  const pick = (choice?: Choice) => choice && setPicked({ typed, key: keyOf(choice) });

  function take(choice: Choice | undefined) {
    if (!choice) return;
    onClose();
    if ("href" in choice) router.push(choice.href);
    else choice.run();
  }

  // An Enter that outruns the server waits for it, or what it opens would depend on the connection.
  const isDecided = entered && (settled || pickedAt >= 0);
  const takeActive = useEffectEvent(() => take(all[at]));
  useEffect(() => {
    if (isDecided) takeActive();
  }, [isDecided]);

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (!step || isComposing(event)) return;
    event.preventDefault();
    pick(all.at((at + step) % all.length));
  });
  useEffect(() => {
    const element = field.current;
    element?.addEventListener("keydown", onKey);
    return () => element?.removeEventListener("keydown", onKey);
  }, [field]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: new words bring a new list, which starts at its top
  useEffect(() => {
    onActive(activeId);
    document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId, onActive, typed]);

  return (
    <>
      <div
        id={listId}
        role="listbox"
        aria-label="Choices"
        aria-busy={!settled}
        tabIndex={-1}
        className="min-h-0 flex-1 scroll-pt-8 overflow-y-auto overscroll-contain outline-none"
        onMouseDown={(event) => event.preventDefault()}
      >
        {groups.map(({ name, choices }) => (
          // biome-ignore lint/a11y/useSemanticElements: a listbox may hold only groups and options
          <div key={name} role="group" aria-label={name}>
            <p aria-hidden className="px-3 pt-2.5 pb-1 text-muted-foreground text-xs">
              {name}
            </p>
            {choices.map((choice) => (
              <Option
                key={keyOf(choice)}
                id={`${listId}-${all.indexOf(choice)}`}
                choice={choice}
                active={choice === all[at]}
                onPoint={() => pick(choice)}
                onTake={() => take(choice)}
              />
            ))}
          </div>
        ))}
      </div>
      <p role="status" className={problem ? "px-3 text-muted-foreground text-sm" : "sr-only"}>
        {problem
          ? `Conversations and settings are missing. ${problem}`
          : settled && counted(all.length, "choice")}
      </p>
    </>
  );
}

interface OptionProps {
  id: string;
  choice: Choice;
  active: boolean;
  onPoint(): void;
  onTake(): void;
}

function Option({ id, choice: { Icon, title, detail }, active, onPoint, onTake }: OptionProps) {
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the field takes the keys for it
    <div
      id={id}
      role="option"
      aria-selected={active}
      tabIndex={-1}
      className="-outline-offset-1 flex min-h-11 cursor-pointer items-center gap-3 rounded-xl px-3 outline-ring aria-selected:bg-muted aria-selected:outline"
      onPointerMove={(event) => event.pointerType === "mouse" && !active && onPoint()}
      onClick={onTake}
    >
      <Icon aria-hidden className="size-4.5 shrink-0 text-muted-foreground" />
      <span dir="auto" className="truncate text-[0.9375rem]">
        {title}
      </span>{" "}
      {detail && <span className="min-w-0 flex-1 truncate text-muted-foreground text-sm">{detail}</span>}
    </div>
  );
}
