"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import { newStage, type PresetView } from "@/engine/brain/preset";
import { PresetCard } from "./preset-card";
import { copyOf, type PresetDraft, type SlotName } from "./preset-draft";
import { PresetSheet } from "./preset-sheet";

const BLANK: PresetDraft = { name: "", description: "", stages: [newStage(1, "answer", null)] };

export function PresetList({ presets, slots }: { presets: PresetView[]; slots: SlotName[] }) {
  const [open, setOpen] = useState<PresetDraft>();
  return (
    <Section
      title="Presets"
      description="Pick one under the message box. The default answers where you have picked nothing."
      action={
        <Button variant="outline" size="sm" aria-label="New preset" onClick={() => setOpen(BLANK)}>
          <Plus aria-hidden />
          New
        </Button>
      }
    >
      {presets.map((preset) => (
        <PresetCard
          key={preset.id}
          preset={preset}
          slots={slots}
          onEdit={() => setOpen(preset)}
          onCopy={() => setOpen(copyOf(preset, presets))}
        />
      ))}
      {open && <PresetSheet preset={open} slots={slots} onClose={() => setOpen(undefined)} />}
    </Section>
  );
}
