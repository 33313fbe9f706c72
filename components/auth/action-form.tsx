"use client";

import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import type { ActionResult } from "@/engine/errors";
import { type Fields, useActionForm } from "./use-action-form";

interface ActionFormProps<Data> {
  verb: string;
  destructive?: boolean;
  send(typed: Fields): Promise<ActionResult<Data>>;
  onDone?(): void;
  /** What takes the form's place once it has worked. */
  afterwards?(data: Data): ReactNode;
  /** The fields, given what was typed before a refusal. */
  children(typed: Fields): ReactNode;
}

export function ActionForm<Data>({
  verb,
  destructive,
  send,
  onDone,
  afterwards,
  children,
}: ActionFormProps<Data>) {
  const { fields, data, error, action, pending } = useActionForm(send, onDone);
  if (afterwards && data !== undefined) return afterwards(data);
  return (
    <form action={action} className="flex flex-col gap-4">
      {children(fields)}
      {error && !pending && <Alert variant="destructive">{error}</Alert>}
      <Button type="submit" variant={destructive ? "destructive" : "default"} pending={pending}>
        {verb}
      </Button>
    </form>
  );
}
