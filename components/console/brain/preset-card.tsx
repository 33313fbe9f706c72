import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState } from "react";
import {
  deletePresetAction,
  resetPresetAction,
  setDefaultPresetAction,
} from "@/app/(app)/console/brain/actions";
import { useAction } from "@/components/browser/use-action";
import { Badge } from "@/components/ui/badge";
import { Button, type ButtonProps } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { type Confirmation, ConfirmSheet } from "@/components/ui/confirm-sheet";
import { toast } from "@/components/ui/toast";
import { PLAIN } from "@/engine/brain/choice";
import { EVERY_SLOT, type PresetView, STAGE_ROLES, type Stage, sharesOf } from "@/engine/brain/preset";
import { modelName, type SlotName } from "./preset-draft";

function Steps({ stages, slots }: { stages: Stage[]; slots: SlotName[] }) {
  const drafts = stages.filter(({ role }) => role === "draft");
  const shares = sharesOf(drafts);
  function sayOf(stage: Stage) {
    if (stage.role !== "draft" || drafts.length < 2) return "";
    const isOpenEnded = drafts.some(({ slot }) => slot === EVERY_SLOT);
    return isOpenEnded ? ` · weight ${stage.weight}` : ` · ${shares[drafts.indexOf(stage)]}%`;
  }
  return (
    <ol className="flex flex-col gap-1.5 text-sm">
      {[...new Set(stages.map(({ order }) => order))].map((order, step) => (
        <li key={order} className="flex gap-2">
          <span aria-hidden className="w-3 shrink-0 pt-1 text-muted-foreground tabular-nums">
            {step + 1}
          </span>
          <span className="flex min-w-0 flex-wrap gap-1.5">
            {stages.map(
              (stage, at) =>
                stage.order === order && (
                  // biome-ignore lint/suspicious/noArrayIndexKey: a stage is known by its place
                  <span key={at} className="wrap-anywhere rounded-lg bg-muted px-2 py-1">
                    <span className="font-medium">{STAGE_ROLES[stage.role].name}</span> ·{" "}
                    {modelName(stage.slot, slots)}
                    {sayOf(stage)}
                  </span>
                ),
            )}
          </span>
        </li>
      ))}
    </ol>
  );
}

function undoing({ id, name, builtIn, isDefault }: PresetView): Omit<Confirmation, "onDone"> {
  if (builtIn) {
    const consequence = "Your changes to it are lost.";
    return {
      question: `Reset ${name}?`,
      consequence,
      verb: "Reset",
      remove: () => resetPresetAction({ id }),
    };
  }
  const consequence = `Answers that followed it are kept.${isDefault ? " Quick Answer becomes the default." : ""}`;
  return {
    question: `Delete ${name}?`,
    consequence,
    verb: "Delete",
    remove: () => deletePresetAction({ id }),
  };
}

interface PresetCardProps {
  preset: PresetView;
  slots: SlotName[];
  onEdit(): void;
  onCopy(): void;
}

export function PresetCard({ preset, slots, onEdit, onCopy }: PresetCardProps) {
  const { id, name, description, stages, builtIn, edited, isDefault, notReady } = preset;
  const router = useRouter();
  const [confirming, setConfirming] = useState(false);
  const { pending, run } = useAction();
  const undo = undoing(preset);
  const control = (words: string, props: ButtonProps) => (
    <Button variant="ghost" size="sm" aria-label={`${words}: ${name}`} {...props}>
      {words}
    </Button>
  );
  function madeDefault() {
    toast(`${name} is now the default.`);
    router.refresh();
  }

  return (
    <Card role="group" aria-label={name} className="flex flex-col gap-3 pb-1.5">
      <div>
        <div className="flex flex-wrap items-center gap-2">
          <h3 dir="auto" className="wrap-anywhere font-medium">
            {name}
          </h3>
          {isDefault && <Badge variant="success">Default</Badge>}
          {edited && <Badge>Changed</Badge>}
        </div>
        {description && (
          <p dir="auto" className="wrap-anywhere mt-0.5 text-muted-foreground text-sm">
            {description}
          </p>
        )}
      </div>
      <Steps stages={stages} slots={slots} />
      {notReady.length > 0 && (
        <p className="text-sm text-warning">
          Not ready: slot {notReady.join(", slot ")}.{" "}
          <Link href="/account/models" className="underline underline-offset-4">
            Set up models
          </Link>
        </p>
      )}
      <div className="-mx-3 -mt-1.5 flex flex-wrap">
        {id !== PLAIN && control("Edit", { onClick: onEdit })}
        {control("Copy", { onClick: onCopy })}
        {!isDefault &&
          control("Make default", {
            pending,
            onClick: () => run(setDefaultPresetAction({ id }), madeDefault),
          })}
        {(edited || !builtIn) && control(undo.verb, { onClick: () => setConfirming(true) })}
      </div>
      {confirming && <ConfirmSheet {...undo} onDone={router.refresh} onClose={() => setConfirming(false)} />}
    </Card>
  );
}
