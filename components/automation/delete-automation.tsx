"use client";

import { deleteAutomationAction } from "@/app/(app)/automation/actions";
import { RemoveButton } from "@/components/account/remove-button";

export function DeleteAutomation({ id, name }: { id: string; name: string }) {
  return (
    <RemoveButton
      verb="Delete"
      name={name}
      consequence="It is stopped, and its spec is deleted. Its conversation and the files that it made stay."
      leaveFor="/automation"
      remove={() => deleteAutomationAction({ id })}
    />
  );
}
