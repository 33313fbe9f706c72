"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, useState } from "react";
import { setGoalAction } from "@/app/(app)/console/omega/actions";
import { callAction } from "@/components/browser/call-action";
import { useHydrated } from "@/components/browser/use-hydrated";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";

const PRIORITIES = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1];
const ENDS: Record<number, string> = { 10: " (highest)", 1: " (lowest)" };

export function GoalForm() {
  const router = useRouter();
  // Until then the browser would send the form itself, with the goal in the address.
  const hydrated = useHydrated();
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string>();

  async function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const fields = new FormData(form);
    const goal = { description: String(fields.get("description")), priority: Number(fields.get("priority")) };
    setPending(true);
    const result = await callAction(setGoalAction(goal));
    setPending(false);
    setError(result.ok ? undefined : result.error.message.replace(/^description: /, "It "));
    if (!result.ok) return;
    form.reset();
    router.refresh();
  }

  return (
    <form onSubmit={submit} className="grid grid-cols-[1fr_auto] items-end gap-3 p-4">
      <Field label="New goal" error={error} className="col-span-full">
        <Input
          name="description"
          dir="auto"
          required
          autoComplete="off"
          placeholder="Finish the tax return by April"
        />
      </Field>
      <Field label="Priority">
        <Select name="priority" defaultValue={5}>
          {PRIORITIES.map((priority) => (
            <option key={priority} value={priority}>
              {priority}
              {ENDS[priority]}
            </option>
          ))}
        </Select>
      </Field>
      <Button type="submit" disabled={!hydrated} pending={pending}>
        Add goal
      </Button>
    </form>
  );
}
