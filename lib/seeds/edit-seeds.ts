import { AppError, notFound } from "@/engine/errors";
import { drawnLines, linesOf, windowed, withLines, withoutLines } from "@/engine/seeds/lines";
import { blankSeed, type Line, roomOf, type Seed, summaryOf } from "@/engine/seeds/seed";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { changeMemory } from "./change-memory";
import { eraseFromSnapshots } from "./forget-seeds";
import type { Memory } from "./memory";
import type { DriftRemedy, SeedPatch } from "./schemas";
import { requireRoom, typingNow } from "./typing";

function seedAt({ seeds }: Memory, index: number): Seed {
  const seed = seeds[index];
  if (!seed) throw notFound("seed");
  return seed;
}

const withSeed = (memory: Memory, seed: Seed): Memory => ({
  ...memory,
  seeds: memory.seeds.with(seed.index, seed),
});

/** The user has read these words and stands by them, which also mends a seed that was tampered with. */
function retyped(memory: Memory, seed: Seed, text: string, field: string): Seed {
  // Of another seed's trusted lines only a copy counts: words that are merely alike are the user's own.
  const moved = drawnLines(memory.seeds).filter((line) => line.untrusted || text.includes(line.text));
  const lines = linesOf(text, [...seed.lines, ...seed.original, ...moved], typingNow());
  requireRoom(seed, lines, field);
  return { ...withLines(seed, lines), tampered: undefined };
}

const CHANGED_MEANWHILE =
  "This seed has changed since you opened it. Copy your words, then close it and open it again.";

export async function editSeed(user: UserRuntime, index: number, patch: SeedPatch): Promise<void> {
  const { redact } = await resolveSlots(user.runtime, user);
  const { summary, was, ...controls } = patch;
  return changeMemory(user, (memory) => {
    const before = seedAt(memory, index);
    if (was !== undefined && was !== summaryOf(before.lines))
      throw new AppError("conflict", CHANGED_MEANWHILE);
    const {
      label = before.label,
      enabled = before.enabled,
      pinned = before.pinned,
      weight = before.weight,
    } = controls;
    const set = {
      ...before,
      label: redact(label),
      enabled,
      pinned,
      weight,
      drift: pinned ? undefined : before.drift,
    };
    const overflows = summary === undefined && summaryOf(set.lines).length > roomOf(set);
    const kept = overflows ? withLines(set, windowed(set.lines, roomOf(set))) : set;
    const seed = summary === undefined ? kept : retyped(memory, set, redact(summary), "summary");
    const fields = Object.entries({ ...controls, summary }).flatMap(([name, value]) =>
      value === undefined ? [] : name,
    );
    return {
      memory: withSeed(memory, seed),
      action: "seed.edited",
      summary: `Seed ${index} was edited: ${fields.join(", ")}`,
      facts: { index, fields: fields.join(), enabled, pinned, weight },
      snapshot: overflows ? "replace" : undefined,
    };
  });
}

/** Sets both the summary and the original. */
export async function importSeedText(user: UserRuntime, index: number, text: string): Promise<void> {
  const { redact } = await resolveSlots(user.runtime, user);
  return changeMemory(user, (memory) => {
    const before = seedAt(memory, index);
    const seed = retyped(memory, before, redact(text), "text");
    return {
      memory: withSeed(memory, { ...seed, original: seed.lines, drift: undefined }),
      action: "seed.imported",
      summary: `A text was imported into seed ${index}`,
      facts: { index },
      snapshot: before.lines.length > 0 ? "replace" : undefined,
    };
  });
}

/** A deletion: the seed is blank in every snapshot too. */
export function clearSeed(user: UserRuntime, index: number): Promise<void> {
  return changeMemory(user, async (memory, change) => {
    const blank = blankSeed(seedAt(memory, index).index);
    await eraseFromSnapshots(change, (seed) => (seed.index === index ? blank : seed));
    return {
      memory: withSeed(memory, blank),
      action: "seed.cleared",
      summary: `Seed ${index} was cleared`,
      facts: { index },
    };
  });
}

/** Deletes a line for good: with its earlier wordings and its copies, from the originals and every snapshot. */
export function deleteSeedLine(user: UserRuntime, index: number, lineId: string): Promise<void> {
  return changeMemory(user, async (memory, change) => {
    const { lines, original } = seedAt(memory, index);
    const line = [...lines, ...original].find(({ id }) => id === lineId);
    if (!line) throw notFound("line");
    const isGone = ({ id, text }: Line) => id === line.id || text === line.text;
    const erase = (seed: Seed) => withoutLines(seed, isGone);
    await eraseFromSnapshots(change, erase);
    return {
      memory: { ...memory, seeds: memory.seeds.map(erase) },
      action: "seed.line_deleted",
      summary: `A line was deleted from seed ${index}`,
      facts: { index },
    };
  });
}

const REMEDIES: Record<DriftRemedy, (seed: Seed) => Seed> = {
  pin: (seed) => ({ ...seed, pinned: true }),
  reimport: (seed) => ({
    ...withLines(seed, seed.original),
    // An original that was written while the seed was pinned may not fit otherwise.
    pinned: seed.pinned || summaryOf(seed.original).length > roomOf(seed),
  }),
  accept: (seed) => ({ ...seed, original: seed.lines }),
};

export function resolveDrift(user: UserRuntime, index: number, remedy: DriftRemedy): Promise<void> {
  return changeMemory(user, (memory) => ({
    memory: withSeed(memory, { ...REMEDIES[remedy](seedAt(memory, index)), drift: undefined }),
    action: "seed.drift_resolved",
    summary: `The drift of seed ${index} was answered with: ${remedy}`,
    facts: { index, remedy },
    snapshot: remedy === "pin" ? undefined : "replace",
  }));
}
