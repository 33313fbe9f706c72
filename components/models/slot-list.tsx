"use client";

import { ChevronRight, Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { ProviderView, SlotView } from "@/engine/model/slot";
import { freeSlotKey } from "./slot-form-values";
import { SlotSheet } from "./slot-sheet";

const SOURCES: Partial<Record<SlotView["source"], string>> = {
  owner: "shared by the owner",
  environment: "from the environment",
};

export function SlotList({ slots, providers }: { slots: SlotView[]; providers: ProviderView[] }) {
  const router = useRouter();
  const [editing, setEditing] = useState<string>();
  function close() {
    setEditing(undefined);
    router.refresh();
  }

  return (
    <div className="flex flex-col gap-3">
      <Card className="overflow-hidden p-0">
        <ul className="divide-y">
          {slots.map(({ slot, label, model, apiKey, ready, source }) => (
            <li key={slot}>
              <button
                type="button"
                onClick={() => setEditing(slot)}
                className="-outline-offset-2 flex w-full items-center gap-3 px-4 py-3 text-left hover:bg-muted/60"
              >
                <span className="grid h-8 min-w-8 shrink-0 place-items-center rounded-lg bg-muted px-1.5 font-mono text-muted-foreground text-sm">
                  {slot}
                </span>
                <span className="min-w-0 flex-1">
                  <span className="block truncate font-medium">{label}</span>
                  <span className="wrap-anywhere block text-muted-foreground text-sm">
                    {[model !== label && model, apiKey, SOURCES[source]].filter(Boolean).join(" · ")}
                  </span>
                </span>
                <Badge variant={ready ? "success" : "default"}>
                  {ready ? "Ready" : model ? "No key" : "No model"}
                </Badge>
                <ChevronRight aria-hidden className="size-4 shrink-0 text-muted-foreground" />
              </button>
            </li>
          ))}
        </ul>
      </Card>
      <Button variant="outline" className="sm:self-start" onClick={() => setEditing(freeSlotKey(slots))}>
        <Plus aria-hidden />
        Add a model
      </Button>
      {editing && (
        <SlotSheet
          slotKey={editing}
          slot={slots.find(({ slot }) => slot === editing)}
          providers={providers}
          onClose={close}
        />
      )}
    </div>
  );
}
