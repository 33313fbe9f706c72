import type { LogDraft } from "@/engine/logs/log-entry";
import { checkedIn } from "@/engine/seeds/activity";
import { byCheck } from "@/engine/seeds/checks";
import type { Saved } from "@/engine/seeds/learn";
import type { Seed } from "@/engine/seeds/seed";
import { attributionOf, type Seeding } from "@/engine/seeds/seeding";

// A log outlives a deletion, so a seed stands in it by its number: even its label may be the user's words.

const subsystem = "seeds";

const named = (indexes: readonly number[]) =>
  `${indexes.length === 1 ? "seed" : "seeds"} ${indexes.join(", ")}`;

export const memoryEntry = (event: string, summary: string, data?: LogDraft["data"]): LogDraft => ({
  stream: "memory",
  ...{ subsystem, event, summary, data },
});

/** What the seeds did before an answer. */
export function seedingEntries(seeding: Seeding): LogDraft[] {
  const { injected, refused, interference } = seeding;
  const checked = checkedIn(seeding);
  const results = checked.map(({ index, failed }) => ({
    index,
    ...byCheck((check) => (failed.includes(check) ? "fail" : "pass")),
  }));
  const verdict =
    refused.length > 0
      ? `Left out: ${refused.map(({ index, failed }) => `seed ${index} failed ${failed.join(", ")}`).join("; ")}`
      : `All five checks passed for ${named(checked.map(({ index }) => index))}`;
  const entries: LogDraft[] = [
    { stream: "sentinel", subsystem, event: "seed_check", summary: verdict, data: { results } },
    ...interference.map(({ seeds, nodes }) => ({
      ...{ stream: "interference" as const, subsystem, event: "interference", data: { seeds, nodes } },
      summary: `Seeds ${seeds.join(" and ")} pulled against each other on ${nodes.length} of the 53 nodes`,
    })),
  ];
  if (injected.length === 0) return entries;
  const shares = injected.map(({ index, share }) => `seed ${index} ${Math.round(share * 100)}%`);
  const data = { attribution: attributionOf(seeding), injected };
  return [
    ...entries,
    { stream: "attribution", subsystem, event: "attribution", summary: `Told of ${shares.join(", ")}`, data },
  ];
}

export const savedEntry = ({ index, kept }: Saved) =>
  kept
    ? memoryEntry("summary", `A line was added to seed ${index}`, { index })
    : memoryEntry("summary_dropped", `Seed ${index} took no line: it is off, full, damaged or has it`, {
        index,
      });

export const projectedEntry = (indexes: number[], alpha: number) =>
  memoryEntry("projection_out", `The final state was blended into ${named(indexes)}`, { indexes, alpha });

export function driftEntry(seeds: readonly Seed[]): LogDraft {
  const drifted = seeds.flatMap(({ index, drift }) => (drift === undefined ? [] : { index, drift }));
  const found = drifted.length > 0 ? named(drifted.map(({ index }) => index)) : "no seed";
  return memoryEntry("drift_check", `Drift was found in ${found}`, { drifted });
}
