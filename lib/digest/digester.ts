import type { Change } from "@/db/scope";
import type { LogDraft } from "@/engine/logs/log-entry";
import type { Settings } from "@/engine/settings/registry";
import type { FinishedTurn } from "@/engine/turn/finished-turn";

export interface Batch {
  change: Change;
  settings: Settings;
  /** Oldest first. Each is given to a digester exactly once. */
  turns: readonly FinishedTurn[];
  /** Logs something about a turn. It takes the turn's time, unless the draft has its own. */
  log(turn: FinishedTurn, draft: LogDraft): void;
}

/** One subsystem's learning from ended turns. It holds the user's lock, so it should read once and write once. */
export type Digester = (batch: Batch) => Promise<void> | void;
