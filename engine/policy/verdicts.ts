import type { ToolPart } from "@/engine/turn/entry";

/** In the order in which they run. S9 is the door itself: no call runs until it is on the chain. */
const RUNNING_ORDER = ["S6", "S5", "S2", "S3", "S8", "S7", "S4", "S1", "S9"] as const;

export type SentinelId = (typeof RUNNING_ORDER)[number];

export interface SentinelVerdict {
  sentinel: SentinelId;
  passed: boolean;
}

const isSentinel = (id: string | undefined): id is SentinelId => RUNNING_ORDER.some((known) => known === id);

const passes = (sentinels: readonly SentinelId[]) =>
  sentinels.map((sentinel) => ({ sentinel, passed: true }));

const passesBefore = (sentinel: SentinelId) =>
  passes(RUNNING_ORDER.slice(0, RUNNING_ORDER.indexOf(sentinel)));

const failedAt = (sentinel: SentinelId) => [...passesBefore(sentinel), { sentinel, passed: false }];

/** Answers from before calls were timed have no `startedAt`, but `wrote` has always been set as a call starts. */
const ran = (call: ToolPart) =>
  call.startedAt !== undefined || call.wrote !== undefined || call.state === "done";

/**
 * What the sentinels said of a stored call, in the order in which they spoke. Those after a refusal were never
 * asked, and a call that never reached them (bad arguments, a hook's block, a turn that ended first) has no verdicts.
 */
export function verdictsOf(call: ToolPart): SentinelVerdict[] {
  if (isSentinel(call.refusedBy)) return failedAt(call.refusedBy);
  if (call.state === "denied") return failedAt("S4");
  if (ran(call)) return passes(RUNNING_ORDER);
  return call.approval ? passesBefore("S4") : [];
}

/** A sentinel's place in a tensor: S1 is 0. */
export const channelOf = (sentinel: SentinelId) => Number(sentinel.slice(1)) - 1;

export const sentinelAt = (channel: number) => `S${channel + 1}`;
