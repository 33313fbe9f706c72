"use client";

import { Pencil, Pin } from "lucide-react";
import { useState } from "react";
import { useDragged } from "@/components/settings/use-dragged";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import { Sheet } from "@/components/ui/sheet";
import { Switch } from "@/components/ui/switch";
import { SEED_CHECKS } from "@/engine/seeds/checks";
import { SEED_KINDS } from "@/engine/seeds/seed";
import type { SeedView } from "@/engine/seeds/view";
import { SeedForm } from "./seed-form";
import { SeedLines } from "./seed-lines";
import { nameOf } from "./seed-name";
import { useSeedControls } from "./use-seed-controls";

/** A pinned seed with less room than this can take few lines. */
const NEARLY_FULL = 200;

export function SeedCard({ seed: stored }: { seed: SeedView }) {
  const { seed, set } = useSeedControls(stored);
  const [editing, setEditing] = useState(false);
  const [dragged, setDragged] = useDragged((weight) => set({ weight }));
  const { index, enabled, pinned, lines, summary, room, failing, magnitude } = seed;
  const [name, weight] = [nameOf(seed), dragged ?? seed.weight];

  return (
    <Card role="group" aria-label={name} className="flex min-w-0 flex-col gap-1 pt-2 pb-1">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1 py-1">
          <h3 dir="auto" className="wrap-anywhere font-medium">
            {name}
          </h3>
          <p className="text-muted-foreground text-xs tabular-nums">
            Seed {index} ·{" "}
            {lines.length > 0
              ? `${summary.length} of ${room} characters · magnitude ${magnitude.toFixed(1)}`
              : "empty"}
          </p>
        </div>
        <Switch aria-label={`Use ${name}`} checked={enabled} onCheckedChange={(on) => set({ enabled: on })} />
      </div>
      {failing.map((check) => (
        <p key={check} className="rounded-xl bg-warning/10 px-3 py-2 text-sm text-warning">
          Left out of answers ({check}). {SEED_CHECKS[check].failure}
          {check === "S4" && " Read it and save it again, or roll back."}
        </p>
      ))}
      <div className="flex-1">
        {lines.length > 0 ? (
          <SeedLines index={index} lines={lines} />
        ) : (
          <p className="text-muted-foreground text-sm">{SEED_KINDS[index]?.purpose}.</p>
        )}
      </div>
      {seed.formerLines.length > 0 && (
        <Disclosure summary="What it first said, and no longer does">
          <SeedLines index={index} lines={seed.formerLines} />
        </Disclosure>
      )}
      {pinned && room - summary.length < NEARLY_FULL && (
        <p className="text-muted-foreground text-xs">
          Nearly full: a new line that does not fit is not kept.
        </p>
      )}
      <div className="-mr-2 flex items-center">
        <label className="mr-auto flex min-w-0 max-w-72 flex-1 items-center pr-2 gap-2 text-muted-foreground text-sm">
          Weight
          <input
            type="range"
            aria-label={`Weight of ${name}`}
            min={0}
            max={2}
            step={0.1}
            value={weight}
            onChange={({ target }) => setDragged(target.valueAsNumber)}
            className="h-11 min-w-0 flex-1 touch-pan-y accent-primary"
          />
          <span className="text-foreground tabular-nums">{weight.toFixed(1)}</span>
        </label>
        <Button
          variant="ghost"
          size="icon"
          aria-label={`Pin ${name}`}
          aria-pressed={pinned}
          onClick={() => set({ pinned: !pinned })}
        >
          <Pin className={cn(pinned && "fill-current text-primary")} />
        </Button>
        <Button variant="ghost" size="icon" aria-label={`Edit ${name}`} onClick={() => setEditing(true)}>
          <Pencil />
        </Button>
      </div>
      <Sheet open={editing} onOpenChange={setEditing} title={`Edit seed ${index}`}>
        <SeedForm seed={seed} close={() => setEditing(false)} />
      </Sheet>
    </Card>
  );
}
