"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { useActionForm } from "@/components/auth/use-action-form";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Sheet } from "@/components/ui/sheet";
import type { ActionResult } from "@/engine/errors";
import { ShownOnce } from "./shown-once";

interface SecretFormProps<Data> {
  noun: "token" | "link";
  nameHelp: string;
  advice: string;
  create(input: { name: string }): Promise<ActionResult<Data>>;
  secretOf(data: Data): string;
}

/** Names a token or a link, makes it, and shows it once. */
export function NewSecret<Data>({ title, ...form }: SecretFormProps<Data> & { title: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="secondary" size="sm" onClick={() => setOpen(true)}>
        <Plus aria-hidden />
        {title}
      </Button>
      <Sheet open={open} onOpenChange={setOpen} title={title}>
        <SecretForm {...form} />
      </Sheet>
    </>
  );
}

function SecretForm<Data>({ noun, nameHelp, advice, create, secretOf }: SecretFormProps<Data>) {
  const router = useRouter();
  const { fields, data, error, action, pending } = useActionForm(
    ({ name = "" }) => create({ name }),
    router.refresh,
  );
  if (data) return <ShownOnce noun={noun} secret={secretOf(data)} advice={advice} />;
  return (
    <form action={action} className="flex flex-col gap-4">
      <Field label="Name" help={nameHelp} error={error}>
        <Input
          name="name"
          required
          maxLength={80}
          autoComplete="off"
          data-autofocus
          defaultValue={fields.name}
        />
      </Field>
      <Button type="submit" pending={pending}>
        Create {noun}
      </Button>
    </form>
  );
}
