"use client";

import { Plus, Smile } from "lucide-react";
import { useState } from "react";
import { Rows } from "@/components/account/rows";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import type { TraitView } from "@/engine/traits/trait";
import { TraitRow } from "./trait-row";
import { TraitSheet } from "./trait-sheet";

const GROUPS = { pending: "Waiting for you", approved: "In use", withdrawn: "Withdrawn" };

export function TraitList({ traits }: { traits: TraitView[] }) {
  const [editing, setEditing] = useState<TraitView | "new">();
  return (
    <div className="flex flex-col gap-5">
      {traits.length === 0 && (
        <Card className="p-0">
          <EmptyState
            icon={Smile}
            title="No traits"
            description="Tell the agent how you like its answers, and it may propose one. Or add your own."
          />
        </Card>
      )}
      {Object.entries(GROUPS).map(([status, title]) => {
        const members = traits.filter((trait) => trait.status === status);
        return (
          members.length > 0 && (
            <Section key={status} title={title}>
              <Rows>
                {members.map((trait) => (
                  <TraitRow key={trait.id} trait={trait} onEdit={() => setEditing(trait)} />
                ))}
              </Rows>
            </Section>
          )
        );
      })}
      <Button variant="outline" className="sm:self-start" onClick={() => setEditing("new")}>
        <Plus aria-hidden />
        Add a trait
      </Button>
      {editing && (
        <TraitSheet trait={editing === "new" ? undefined : editing} onClose={() => setEditing(undefined)} />
      )}
    </div>
  );
}
