"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type SubmitEvent, useState } from "react";
import { addTaskAction, changeTaskAction } from "@/app/(app)/console/heartbeat/actions";
import { callAction } from "@/components/browser/call-action";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Sheet } from "@/components/ui/sheet";
import { Textarea } from "@/components/ui/textarea";
import { blankTask, leavesTheMachine, TASK_LIMITS, TASK_TYPES } from "@/engine/heartbeat/task";
import type { TaskView } from "@/engine/heartbeat/views";

interface TaskSheetProps {
  /** Absent for a new one. */
  task?: TaskView;
  turnsOn?: boolean;
  onClose(): void;
}

export function TaskSheet({ task, turnsOn, onClose }: TaskSheetProps) {
  const router = useRouter();
  const before = task ?? { ...blankTask("custom"), name: "" };
  const { about, suggestions } = TASK_TYPES[before.type];
  const [topicLines, setTopicLines] = useState(before.topics.join("\n"));
  const [weight, setWeight] = useState(before.weight);
  const [error, setError] = useState<string>();
  const [pending, setPending] = useState(false);
  const topics = topicLines.split("\n").filter((line) => line.trim());

  async function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const fields = {
      ...{
        topics,
        weight,
        name: String(form.get("name") ?? before.name),
        brief: String(form.get("brief") ?? ""),
      },
      intervalSeconds: Math.round(Number(form.get("minutes")) * 60),
    };
    setPending(true);
    const result = await callAction<unknown>(
      task
        ? changeTaskAction({ id: task.id, ...fields, enabled: turnsOn || undefined })
        : addTaskAction(fields),
    );
    setPending(false);
    if (!result.ok) return setError(result.error.message);
    onClose();
    router.refresh();
  }

  return (
    <Sheet open onOpenChange={onClose} title={task?.name ?? "Add a task"} description={about}>
      <form onSubmit={submit} className="flex flex-col gap-4">
        {before.type === "custom" && (
          <Field label="Name">
            <Input
              name="name"
              required
              maxLength={TASK_LIMITS.nameChars}
              autoComplete="off"
              defaultValue={before.name}
            />
          </Field>
        )}
        {leavesTheMachine(before.type) && (
          <>
            <Field label="Topics" help="One on each line. Each run sends the next one to the service.">
              <Textarea
                dir="auto"
                rows={2}
                required={!task || turnsOn || task.enabled}
                value={topicLines}
                onChange={({ target }) => setTopicLines(target.value)}
              />
            </Field>
            <div className="-mt-2 flex flex-wrap gap-2 empty:hidden">
              {suggestions
                .filter((topic) => !topics.includes(topic))
                .map((topic) => (
                  <Button
                    key={topic}
                    variant="outline"
                    size="sm"
                    onClick={() => setTopicLines([...topics, topic].join("\n"))}
                  >
                    <Plus aria-hidden />
                    {topic}
                  </Button>
                ))}
            </div>
            <Field
              label="What matters to you"
              help="Optional. The model that sifts new findings is told this."
            >
              <Input
                name="brief"
                dir="auto"
                maxLength={TASK_LIMITS.briefChars}
                autoComplete="off"
                defaultValue={before.brief}
              />
            </Field>
          </>
        )}
        <Field label="Minutes between runs">
          <Input
            name="minutes"
            type="number"
            inputMode="decimal"
            required
            step="any"
            min={TASK_LIMITS.intervalSeconds.min / 60}
            max={TASK_LIMITS.intervalSeconds.max / 60}
            defaultValue={before.intervalSeconds / 60}
          />
        </Field>
        <Field
          label={`Weight: ${weight.toFixed(1)}`}
          help="How likely it is to go first when several tasks are due. At 0 it is never chosen."
        >
          <input
            type="range"
            {...TASK_LIMITS.weight}
            step={0.1}
            value={weight}
            onChange={({ target }) => setWeight(target.valueAsNumber)}
            className="h-11 w-full touch-pan-y accent-primary"
          />
        </Field>
        {error && <Alert variant="destructive">{error}</Alert>}
        <Button type="submit" pending={pending}>
          {task && !turnsOn ? "Save" : "Save and turn on"}
        </Button>
      </form>
    </Sheet>
  );
}

export function AddTask() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="secondary" size="sm" aria-label="Add a task" onClick={() => setOpen(true)}>
        Add
      </Button>
      {open && <TaskSheet onClose={() => setOpen(false)} />}
    </>
  );
}
