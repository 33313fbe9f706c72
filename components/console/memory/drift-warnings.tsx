"use client";

import { resolveDriftAction } from "@/app/(app)/console/memory/actions";
import { Rows } from "@/components/account/rows";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import type { SeedView } from "@/engine/seeds/view";
import { nameOf } from "./seed-name";
import { useSeedAction } from "./use-seed-action";

const REMEDIES = [
  { remedy: "pin", verb: "Pin", done: "The seed is pinned as it is." },
  { remedy: "reimport", verb: "Re-import", done: "The seed says what it first said." },
  { remedy: "accept", verb: "Accept", done: "Drift is now measured from here." },
] as const;

export function DriftWarnings({ seeds }: { seeds: readonly SeedView[] }) {
  const { pending, change } = useSeedAction();
  if (seeds.length === 0) return null;
  return (
    <Section
      title="Seeds that have drifted"
      description="Pin one as it is, re-import what it first said, or accept where it has got to."
    >
      <Rows>
        {seeds.map((seed) => (
          <li key={seed.index} className="flex flex-col gap-2 p-4">
            <p className="flex justify-between gap-3">
              <span dir="auto" className="wrap-anywhere font-medium">
                {nameOf(seed)}
              </span>
              <span className="shrink-0 text-sm text-warning tabular-nums">
                DRIFT {seed.drift?.toFixed(2)}
              </span>
            </p>
            <p className="wrap-anywhere line-clamp-3 text-muted-foreground text-sm">
              It first said: <bdi>{seed.originalSummary}</bdi>
            </p>
            <div className="grid grid-cols-3 gap-2 sm:max-w-sm">
              {REMEDIES.map(({ remedy, verb, done }) => (
                <Button
                  key={remedy}
                  variant="outline"
                  size="sm"
                  disabled={pending}
                  aria-label={`${verb}: ${nameOf(seed)}`}
                  onClick={() => change(resolveDriftAction({ index: seed.index, remedy }), done)}
                >
                  {verb}
                </Button>
              ))}
            </div>
          </li>
        ))}
      </Rows>
    </Section>
  );
}
