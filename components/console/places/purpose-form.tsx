"use client";

import { useRouter } from "next/navigation";
import { type SubmitEvent, useState } from "react";
import { setPurposeAction } from "@/app/(app)/console/places/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { BINDING_LIMITS } from "@/engine/resolver/binding";

interface PurposeFormProps {
  scope: string;
  purpose: string;
  /** The wider place whose purpose holds while this one has none. */
  inheritedFrom?: string;
}

export function PurposeForm({ scope, purpose, inheritedFrom }: PurposeFormProps) {
  const router = useRouter();
  const [text, setText] = useState(purpose);
  const { pending, run } = useAction();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void run(setPurposeAction({ scope, purpose: text }), router.refresh);
  }

  const help = inheritedFrom
    ? `While this is empty, the purpose of “${inheritedFrom}” holds.`
    : "The agent is told this. It opens nothing private.";
  return (
    <Card>
      <form onSubmit={submit} className="flex flex-col gap-3">
        <Field label="What it is for" help={help}>
          <Input
            dir="auto"
            maxLength={BINDING_LIMITS.purposeChars}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </Field>
        <Button type="submit" variant="secondary" pending={pending} disabled={text === purpose}>
          Save the purpose
        </Button>
      </form>
    </Card>
  );
}
