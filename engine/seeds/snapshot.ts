/** Why a snapshot was taken, in the words that the console shows. */
export const SNAPSHOT_REASONS = {
  interval: "Regular",
  manual: "Taken by you",
  import: "Before an import",
  rollback: "Before a rollback",
  replace: "Before a seed's text was replaced",
};

export type SnapshotReason = keyof typeof SNAPSHOT_REASONS;

export const SNAPSHOT_INTERVAL = 10;

/** The two kinds are counted apart, so that a busy hour cannot push out the way back from an import. */
export const SNAPSHOTS_KEPT = { interval: 20, other: 10 };

export interface SnapshotView {
  id: number;
  at: string;
  reason: SnapshotReason;
  requests: number;
  /** Those that held anything. */
  seeds: { index: number; label: string; summary: string }[];
}
