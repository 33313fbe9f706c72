import { z } from "zod";
import type { SealedSeed } from "@/db/schema/seeds";
import { blankSeed, SEED_KINDS, type Seed } from "@/engine/seeds/seed";
import { sha256 } from "@/lib/secrets/digest";
import { storedLine } from "./schemas";

/** With its owner and its place, so that a row copied from elsewhere fails too. */
const hashOf = (userId: string, index: number, seed: unknown) =>
  sha256(JSON.stringify([userId, index, seed]));

export const seal = (userId: string, seed: Seed): SealedSeed => ({
  index: seed.index,
  seed,
  hash: hashOf(userId, seed.index, seed),
});

/** What is kept of a row that fails its hash, for the user to look at. */
const readable = z
  .object({
    label: z.string(),
    lines: z.array(storedLine),
    original: z.array(storedLine),
    enabled: z.boolean(),
    pinned: z.boolean(),
    weight: z.number().min(0).max(2),
  })
  .partial();

export function unseal(userId: string, { index, seed, hash }: SealedSeed): Seed {
  if (hashOf(userId, index, seed) === hash) return seed as Seed;
  return { ...blankSeed(index), ...readable.safeParse(seed).data, tampered: true };
}

/** All eleven, in order. */
export const unsealAll = (userId: string, rows: readonly SealedSeed[]): Seed[] =>
  SEED_KINDS.map((_, index) => {
    const row = rows.find((each) => each.index === index);
    return row ? unseal(userId, row) : blankSeed(index);
  });
