"use client";

import { useState } from "react";
import { rollBackSeedsAction, snapshotSeedsAction } from "@/app/(app)/console/memory/actions";
import { Row, Rows } from "@/components/account/rows";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { Sheet } from "@/components/ui/sheet";
import { Moment } from "@/components/why/moment";
import type { SnapshotView } from "@/engine/seeds/snapshot";
import { SNAPSHOT_INTERVAL, SNAPSHOT_REASONS } from "@/engine/seeds/snapshot";
import { nameOf } from "./seed-name";
import { useSeedAction } from "./use-seed-action";

const SHOWN_AT_FIRST = 4;

function RollBackSheet({
  snapshot: { id, reason, seeds },
  close,
}: {
  snapshot: SnapshotView;
  close(): void;
}) {
  const { pending, change } = useSeedAction();
  return (
    <Sheet
      open
      onOpenChange={close}
      title={`Snapshot: ${SNAPSHOT_REASONS[reason].toLowerCase()}`}
      description="Rolling back puts all 11 seeds as they were. How they are now is kept as a snapshot."
      className="flex flex-col gap-3"
    >
      {seeds.length === 0 && <p className="text-sm">Every seed was empty.</p>}
      {seeds.map((seed) => (
        <div key={seed.index} dir="auto" className="wrap-anywhere text-sm">
          <h3 className="font-medium">{nameOf(seed)}</h3>
          <p className="whitespace-pre-wrap text-muted-foreground">{seed.summary}</p>
        </div>
      ))}
      <Button
        pending={pending}
        onClick={() => change(rollBackSeedsAction({ id }), "The seeds are rolled back.", close)}
      >
        Roll back
      </Button>
    </Sheet>
  );
}

export function Snapshots({ snapshots }: { snapshots: readonly SnapshotView[] }) {
  const [opened, setOpened] = useState<SnapshotView>();
  const [all, setAll] = useState(false);
  const { pending, change } = useSeedAction();
  const shown = all ? snapshots : snapshots.slice(0, SHOWN_AT_FIRST);
  return (
    <Section
      title="Snapshots"
      description={`One every ${SNAPSHOT_INTERVAL} requests, and before an import or a rollback.`}
      action={
        <Button
          variant="outline"
          size="sm"
          pending={pending}
          onClick={() => change(snapshotSeedsAction(), "The snapshot is taken.")}
        >
          Take one
        </Button>
      }
    >
      {shown.length === 0 ? (
        <Card className="text-muted-foreground text-sm">None yet.</Card>
      ) : (
        <Rows>
          {shown.map((snapshot) => (
            <Row
              key={snapshot.id}
              title={SNAPSHOT_REASONS[snapshot.reason]}
              detail={
                <>
                  <Moment at={snapshot.at} /> · request {snapshot.requests}
                </>
              }
            >
              <Button variant="outline" size="sm" onClick={() => setOpened(snapshot)}>
                View
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      {shown.length < snapshots.length && (
        <Button variant="ghost" onClick={() => setAll(true)}>
          Show all {snapshots.length}
        </Button>
      )}
      {opened && <RollBackSheet snapshot={opened} close={() => setOpened(undefined)} />}
    </Section>
  );
}
