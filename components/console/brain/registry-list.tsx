"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { removeFromRegistryAction } from "@/app/(app)/console/brain/actions";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmSheet } from "@/components/ui/confirm-sheet";
import { Section } from "@/components/ui/section";
import type { RegistryEntry } from "@/engine/model/registry";
import { RegistrySheet } from "./registry-sheet";

export function RegistryList({ entries }: { entries: RegistryEntry[] }) {
  const router = useRouter();
  const [editing, setEditing] = useState<RegistryEntry | "new">();
  const [removing, setRemoving] = useState<RegistryEntry>();
  return (
    <Section
      title="Model registry"
      description="Providers and models that you are offered when you add a model. It holds no keys."
      action={
        <Button variant="outline" size="sm" aria-label="Add a provider" onClick={() => setEditing("new")}>
          <Plus aria-hidden />
          Add
        </Button>
      }
    >
      <Card className="divide-y p-0">
        {entries.length === 0 && (
          <p className="p-4 text-muted-foreground text-sm">
            Only the built-in providers so far. Add one here, or ask the agent to.
          </p>
        )}
        {entries.map((entry) => (
          <div key={entry.id} className="flex items-center py-3 pr-2 pl-4">
            <div className="wrap-anywhere min-w-0 flex-1 pr-2 text-muted-foreground text-sm">
              <p className="font-medium text-base text-foreground">{entry.provider}</p>
              <p>{entry.baseURL}</p>
              <p>{entry.models.join(", ")}</p>
              <p dir="auto">{entry.notes}</p>
            </div>
            <Button
              variant="ghost"
              size="icon"
              aria-label={`Edit: ${entry.provider}`}
              onClick={() => setEditing(entry)}
            >
              <Pencil />
            </Button>
            <Button
              variant="ghost"
              size="icon"
              aria-label={`Remove: ${entry.provider}`}
              onClick={() => setRemoving(entry)}
            >
              <Trash2 />
            </Button>
          </div>
        ))}
      </Card>
      {editing && (
        <RegistrySheet
          entry={editing === "new" ? undefined : editing}
          onClose={() => setEditing(undefined)}
        />
      )}
      {removing && (
        <ConfirmSheet
          question={
            removing.builtIn
              ? `Remove what was added to ${removing.provider}?`
              : `Remove ${removing.provider}?`
          }
          consequence="Slots that use it keep working."
          verb="Remove"
          remove={() => removeFromRegistryAction({ provider: removing.id })}
          onDone={router.refresh}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </Section>
  );
}
