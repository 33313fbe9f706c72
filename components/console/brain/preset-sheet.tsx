import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type SubmitEvent, useState } from "react";
import { savePresetAction } from "@/app/(app)/console/brain/actions";
import { callAction } from "@/components/browser/call-action";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Sheet } from "@/components/ui/sheet";
import { toast } from "@/components/ui/toast";
import { checkStages } from "@/engine/brain/check-stages";
import { PRESET_LIMITS, type Stage } from "@/engine/brain/preset";
import { type PresetDraft, type SlotName, withNewDraft } from "./preset-draft";
import { StageFields } from "./stage-fields";

interface PresetSheetProps {
  preset: PresetDraft;
  slots: SlotName[];
  onClose(): void;
}

export function PresetSheet({ preset, slots, onClose }: PresetSheetProps) {
  const router = useRouter();
  const [draft, setDraft] = useState(preset);
  const [pending, setPending] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const { id, name, description, stages } = draft;
  const problems = checkStages(stages);

  function change(fields: Partial<PresetDraft>) {
    setDraft({ ...draft, ...fields });
    setRefusal(undefined);
  }
  const setStage = (at: number, stage: Stage | undefined) =>
    change({ stages: stage ? stages.with(at, stage) : stages.toSpliced(at, 1) });

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    setPending(true);
    const result = await callAction(savePresetAction({ id, name, description, stages }));
    setPending(false);
    if (!result.ok) return setRefusal(result.error.message);
    toast("Saved");
    router.refresh();
    onClose();
  }

  return (
    <Sheet
      open
      onOpenChange={onClose}
      title={id ? `Edit ${preset.name}` : "New preset"}
      description="Stages with the same step run together."
    >
      <form onSubmit={submit} className="flex flex-col gap-4">
        <Field label="Name">
          <Input
            value={name}
            onChange={({ target }) => change({ name: target.value })}
            dir="auto"
            required
            maxLength={PRESET_LIMITS.nameChars}
          />
        </Field>
        <Field label="Description">
          <Input
            value={description}
            onChange={({ target }) => change({ description: target.value })}
            dir="auto"
            maxLength={PRESET_LIMITS.descriptionChars}
          />
        </Field>
        {stages.map((stage, at) => (
          <StageFields
            // biome-ignore lint/suspicious/noArrayIndexKey: a stage is known by its place
            key={at}
            number={at + 1}
            stage={stage}
            slots={slots}
            onChange={(next) => setStage(at, next)}
          />
        ))}
        <Button
          variant="outline"
          disabled={stages.length >= PRESET_LIMITS.stages}
          onClick={() => change({ stages: withNewDraft(stages, slots) })}
        >
          <Plus aria-hidden />
          Add a stage
        </Button>
        {(refusal || problems.length > 0) && (
          <Alert variant="destructive">{refusal ?? `${problems.join(". ")}.`}</Alert>
        )}
        <Button type="submit" pending={pending} disabled={problems.length > 0}>
          Save
        </Button>
      </form>
    </Sheet>
  );
}
