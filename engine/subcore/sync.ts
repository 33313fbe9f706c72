import { AppError } from "@/engine/errors";
import { rounded } from "@/engine/numbers";
import { aged } from "./depths";
import { isIntact, type SyncPayload, seal } from "./payload";
import type { SubCore } from "./subcore";

/** An hour. */
const OLDEST_BEATS = 120;
/** Another instance's clock may be a little ahead. */
const NEWEST_BEATS = 1;
/** A payload's values are rounded, so an echo of the server's own can be this much higher. */
const ROUNDING = 1e-3;

export function exportSync({ seeds, beat }: SubCore) {
  return seal({
    seeds: seeds.map(({ state, sourceAffinity }, index) => ({
      index,
      state: state.map(rounded),
      sourceAffinity,
    })),
    heartbeat: beat,
    direction: "server-to-phone" as const,
  });
}

function check(payload: SyncPayload, beat: number): void {
  if (!isIntact(payload))
    throw new AppError("invalid", "hash: is not the SHA-256 of the rest of the payload in RFC 8785 form.");
  if (payload.heartbeat > beat + NEWEST_BEATS)
    throw new AppError("invalid", `heartbeat: is in the future. The server is at ${beat}.`);
  if (payload.heartbeat < beat - OLDEST_BEATS)
    throw new AppError(
      "conflict",
      "This copy is stale: it is more than an hour old. Fetch the server's first.",
    );
}

/**
 * Each value becomes the larger of the server's and the phone's, once that has aged to the same beat. So order and
 * repeats do not matter, and a phone can add activity but hide none. What a break is judged by is out of its reach.
 */
export function importSync(core: SubCore, payload: SyncPayload): { core: SubCore; raised: number[] } {
  check(payload, core.beat);
  const { heartbeat, tensionField = core.seeds.map(() => 0) } = payload;
  const [seeds, raised] = [[...core.seeds], [] as number[]];
  for (const { index, state, sourceAffinity } of payload.seeds) {
    const seed = seeds[index];
    const theirs = aged(state, Math.max(core.beat - heartbeat, 0));
    if (!seed?.state.some((value, depth) => (theirs[depth] ?? 0) > value + ROUNDING)) continue;
    const merged = seed.state.map((value, depth) => Math.max(value, theirs[depth] ?? 0));
    seeds[index] = { ...seed, state: merged, sourceAffinity, lastWriteHeartbeat: core.beat };
    raised.push(index);
  }
  const newest = heartbeat >= (core.phone?.heartbeat ?? heartbeat);
  return { core: { ...core, seeds, phone: newest ? { heartbeat, tensionField } : core.phone }, raised };
}
