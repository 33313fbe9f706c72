"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { deleteProfileAction, setBindingAction } from "@/app/(app)/console/places/actions";
import { RemoveButton } from "@/components/account/remove-button";
import { Rows } from "@/components/account/rows";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import type { Profile } from "@/engine/resolver/binding";
import { profileRef } from "@/engine/resolver/catalogue";
import { counted } from "@/engine/text/counted";
import { ItemRow, type ShownItem } from "./item-row";
import { ProfileSheet, type ProfileTask } from "./profile-sheet";

interface ProfilesProps {
  scope: string;
  profiles: (Profile & { scopes: string[] })[];
  items: (ShownItem & { scope: string })[];
}

export function Profiles({ scope, profiles, items }: ProfilesProps) {
  const router = useRouter();
  const [task, setTask] = useState<ProfileTask>();
  const { run } = useAction();
  const rows = profiles.flatMap((profile) =>
    items.filter(({ ref }) => ref === profileRef(profile.id)).map((item) => ({ profile, item })),
  );
  const inherited = rows.filter(({ item }) => item.permitted && item.scope !== scope);

  return (
    <Section
      title="Profiles"
      description="Texts of yours that places share."
      action={
        <Button variant="secondary" size="sm" onClick={() => setTask({ operation: "add" })}>
          Add a profile
        </Button>
      }
    >
      {rows.length === 0 ? (
        <Card className="p-0">
          <EmptyState
            title="No profiles"
            description="Write a voice or a brief once, and turn it on wherever it fits."
          />
        </Card>
      ) : (
        <Rows>
          {rows.map(({ profile, item }) => (
            <ItemRow key={item.ref} scope={scope} item={item}>
              <div className="mt-1.5 mb-1 flex flex-wrap gap-2">
                {(["edit", "clone"] as const).map((operation) => (
                  <Button
                    key={operation}
                    variant="outline"
                    size="sm"
                    className="capitalize"
                    aria-label={`${operation} ${profile.name}`}
                    onClick={() => setTask({ operation, profile })}
                  >
                    {operation}
                  </Button>
                ))}
                <RemoveButton
                  verb="Delete"
                  name={`“${profile.name}”`}
                  consequence={`It is turned on in ${counted(profile.scopes.length, "place")}, and will apply in none.`}
                  remove={() => deleteProfileAction({ id: profile.id })}
                />
                {inherited.some((other) => other.item !== item) && (
                  <Button
                    variant="outline"
                    size="sm"
                    aria-label={`Use instead of wider ones: ${profile.name}`}
                    onClick={() =>
                      run(setBindingAction({ scope, ref: item.ref, effect: "replace" }), router.refresh)
                    }
                  >
                    Use instead of wider ones
                  </Button>
                )}
              </div>
            </ItemRow>
          ))}
        </Rows>
      )}
      {task && <ProfileSheet task={task} onClose={() => setTask(undefined)} />}
    </Section>
  );
}
