import { type FormEvent, useState } from "react";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Sheet } from "@/components/ui/sheet";
import { Textarea } from "@/components/ui/textarea";
import type { ActionResult } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import type { ProjectView } from "@/engine/projects/project";

type Words = Pick<ProjectView, "name" | "instructions">;

interface ProjectSheetProps {
  /** Undefined for a new project. */
  project?: Words;
  save(words: Words): Promise<ActionResult<ProjectView>>;
  onSaved(project: ProjectView): void;
  onClose(): void;
}

export function ProjectSheet({ project, save, onSaved, onClose }: ProjectSheetProps) {
  const [name, setName] = useState(project?.name ?? "");
  const [instructions, setInstructions] = useState(project?.instructions ?? "");
  const { pending, run } = useAction();
  // No `maxLength`, which would cut a pasted text short without a word.
  const over = instructions.length - LIMITS.projectInstructionChars;

  function submit(event: FormEvent) {
    event.preventDefault();
    void run(save({ name, instructions }), onSaved);
  }

  return (
    <Sheet open onOpenChange={onClose} title={project ? "Edit project" : "New project"}>
      <form className="flex flex-col gap-4" onSubmit={submit}>
        <Field label="Name">
          <Input
            data-autofocus={project ? undefined : true}
            dir="auto"
            autoComplete="off"
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Field
          label="Instructions"
          help="The agent gets these words in every conversation of the project."
          error={
            over > 0
              ? `Shorten them by ${over.toLocaleString("en-US")} of their characters, or add the text as a file.`
              : undefined
          }
        >
          <Textarea
            dir="auto"
            className="min-h-28"
            value={instructions}
            onChange={(event) => setInstructions(event.target.value)}
          />
        </Field>
        <Button type="submit" pending={pending} disabled={!name.trim() || over > 0}>
          {project ? "Save" : "Create"}
        </Button>
      </form>
    </Sheet>
  );
}
