"use client";

import { type ReactNode, useState } from "react";
import { localStore } from "@/components/browser/local-store";
import { useHydrated } from "@/components/browser/use-hydrated";
import { Button } from "@/components/ui/button";

const KEY = "a0p-s17-mode";
const MODES = [
  ["serial", "Changes (serial)"],
  ["parallel", "Shape (parallel)"],
] as const;

type Mode = (typeof MODES)[number][0];

/** Shows one of the two projections, and remembers which. */
export function Projections(views: Record<Mode, ReactNode>) {
  const [chosen, setChosen] = useState<Mode>();
  const remembered = useHydrated() && localStore.read(KEY) === "parallel" ? "parallel" : "serial";
  const shown = chosen ?? remembered;
  function choose(mode: Mode) {
    setChosen(mode);
    localStore.write(KEY, mode);
  }
  return (
    <>
      <div className="grid grid-cols-2 gap-1 rounded-2xl bg-muted p-1">
        {MODES.map(([mode, label]) => (
          <Button
            key={mode}
            variant="ghost"
            size="sm"
            aria-pressed={mode === shown}
            className="aria-pressed:bg-card aria-pressed:text-foreground aria-pressed:shadow-sm"
            onClick={() => choose(mode)}
          >
            {label}
          </Button>
        ))}
      </div>
      {views[shown]}
    </>
  );
}
