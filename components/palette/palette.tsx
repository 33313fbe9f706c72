"use client";

import { Search } from "lucide-react";
import dynamic from "next/dynamic";
import { useEffect, useId, useRef, useState } from "react";
import { UNREACHABLE } from "@/components/browser/failure";
import { isComposing } from "@/components/browser/is-composing";
import { TAB_CLASSES } from "@/components/shell/tabs";
import { Input } from "@/components/ui/input";
import { Sheet } from "@/components/ui/sheet";
import type { Audience } from "./destinations";

const Unloaded = () => (
  <p role="alert" className="px-3 text-sm">
    {UNREACHABLE.message} Then reload the page.
  </p>
);
const Choices = dynamic(
  () =>
    import("./choices").then(
      (module) => module.Choices,
      () => Unloaded,
    ),
  { loading: () => null },
);

/** Where the layout has no Latin letters, the key is known only by its place. */
const isK = ({ key = "", code }: KeyboardEvent) => (/^[ -~]$/.test(key) ? /k/i.test(key) : code === "KeyK");

/** The command palette, and the button in the navigation that opens it. */
export function Palette(audience: Audience) {
  const [open, setOpen] = useState(false);

  useEffect(() => {
    function toggle(event: KeyboardEvent) {
      const { ctrlKey, metaKey, shiftKey, altKey, repeat, isComposing, defaultPrevented } = event;
      // On a Mac, Control+K deletes the rest of a line.
      const held = /Mac|iP/.test(navigator.platform) ? metaKey : ctrlKey || metaKey;
      if (!held || !isK(event) || shiftKey || altKey || repeat || isComposing || defaultPrevented) return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    }
    addEventListener("keydown", toggle);
    return () => removeEventListener("keydown", toggle);
  }, []);

  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        aria-keyshortcuts="Control+K Meta+K"
        title="Ctrl+K or ⌘K"
        className={`${TAB_CLASSES} md:mt-auto md:mb-1.5`}
        onClick={() => setOpen(true)}
      >
        <Search aria-hidden className="size-5" />
        Go to
      </button>
      <Sheet open={open} onOpenChange={setOpen} title="Go to" className="flex h-120 flex-col gap-2 px-3">
        <Finder audience={audience} onClose={() => setOpen(false)} />
      </Sheet>
    </>
  );
}

/** The field is not loaded with the choices, or the first keys would land in the message box behind it. */
function Finder({ audience, onClose }: { audience: Audience; onClose(): void }) {
  const [typed, setTyped] = useState("");
  const [entered, setEntered] = useState(false);
  const [activeId, setActiveId] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const listId = useId();
  return (
    <>
      <Input
        ref={field}
        role="combobox"
        aria-label="Page, setting or conversation"
        aria-expanded={activeId !== undefined}
        aria-controls={listId}
        aria-activedescendant={activeId}
        aria-autocomplete="list"
        placeholder="Page, setting or conversation"
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        enterKeyHint="go"
        dir="auto"
        maxLength={200}
        data-autofocus
        value={typed}
        onChange={(event) => {
          setTyped(event.target.value);
          setEntered(false);
        }}
        onKeyDown={(event) => event.key === "Enter" && !isComposing(event.nativeEvent) && setEntered(true)}
      />
      <Choices
        {...{ audience, field, listId, entered, onClose }}
        typed={typed.trim()}
        onActive={setActiveId}
      />
    </>
  );
}
