import { useRouter } from "next/navigation";
import { type SubmitEvent, useState } from "react";
import { addProfileAction, cloneProfileAction, editProfileAction } from "@/app/(app)/console/places/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Sheet } from "@/components/ui/sheet";
import { Textarea } from "@/components/ui/textarea";
import { BINDING_LIMITS, type Profile } from "@/engine/resolver/binding";

export type ProfileTask = { operation: "add" } | { operation: "edit" | "clone"; profile: Profile };

const HEADINGS = {
  add: { title: "Add a profile", description: "It applies only where you then turn it on." },
  edit: { title: "Edit profile", description: "This changes it in every place that has it." },
  clone: { title: "Clone profile", description: "The copy is its own: no edit of one reaches the other." },
};

function save(task: ProfileTask, words: Omit<Profile, "id">) {
  if (task.operation === "add") return addProfileAction(words);
  const { id } = task.profile;
  return task.operation === "edit"
    ? editProfileAction({ id, ...words })
    : cloneProfileAction({ id, name: words.name });
}

export function ProfileSheet({ task, onClose }: { task: ProfileTask; onClose(): void }) {
  const router = useRouter();
  const edited = task.operation === "edit" ? task.profile : undefined;
  const [name, setName] = useState(edited?.name ?? "");
  const [text, setText] = useState(edited?.text ?? "");
  const { pending, run } = useAction();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void run(save(task, { name, text }), () => {
      onClose();
      router.refresh();
    });
  }

  return (
    <Sheet open onOpenChange={onClose} {...HEADINGS[task.operation]}>
      <form onSubmit={submit} className="flex flex-col gap-4">
        <Field label="Name">
          <Input
            required
            data-autofocus
            dir="auto"
            maxLength={BINDING_LIMITS.profileNameChars}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </Field>
        {task.operation !== "clone" && (
          <Field label="What the agent is told">
            <Textarea
              required
              dir="auto"
              rows={6}
              maxLength={BINDING_LIMITS.profileChars}
              placeholder="Write for customers: warm, brief, and without jargon."
              value={text}
              onChange={({ target }) => setText(target.value)}
            />
          </Field>
        )}
        <Button type="submit" pending={pending}>
          Save
        </Button>
      </form>
    </Sheet>
  );
}
