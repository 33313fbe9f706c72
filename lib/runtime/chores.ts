import { expireNotifications } from "@/db/stores/notifications";
import { removeOldRuns } from "@/db/stores/runs";
import { finishDeletions } from "@/lib/account/delete-account";
import { writeCheckpoints } from "@/lib/audit/checkpoints";
import { makeDueBackup } from "@/lib/backup/due-backup";
import { expireBridge } from "@/lib/bridge/deliveries";
import { tendHolds } from "@/lib/budget/tend-holds";
import { removeIdleDrafts } from "@/lib/code/draft/draft";
import { digestAll } from "@/lib/digest/digest";
import { sweepFiles } from "@/lib/files/sweep-files";
import { removeSpentUploads } from "@/lib/import/upload-key";
import { expireLogs } from "@/lib/logs/expire-logs";
import { indexOlder } from "@/lib/search/index-older";
import { sketchAll } from "@/lib/search/sketch-passages";
import { expireSurfaces } from "@/lib/surfaces/expire";
import { endLapsedCommands, renewHeldCommands } from "@/lib/terminal/tend-commands";
import type { Runtime } from "./runtime";
import { TICKERS } from "./tickers";

/** By what the log calls them if they fail. Any process may do one at any time, so it must claim what it takes. */
export type Chores = Record<string, (stopping: AbortSignal) => Promise<void>>;

/** Done each second, while the process is at work. */
export function choresOf(runtime: Runtime, tickers = TICKERS): Chores {
  const unindexable = new Set<string>();
  const ticks = Object.entries(tickers).map(([what, tick]) => [
    what,
    () => tick(runtime, runtime.clock.now()),
  ]);
  return {
    ...Object.fromEntries(ticks),
    "Writing audit checkpoints": () => writeCheckpoints(runtime),
    "Tending reservations": () => tendHolds(runtime),
    "Renewing commands": () => renewHeldCommands(runtime),
    "Ending lost commands": () => endLapsedCommands(runtime),
    "Learning from ended turns": () => digestAll(runtime),
    "Indexing older conversations": () => indexOlder(runtime, unindexable),
    "Embedding passages": (stopping) => sketchAll(runtime, stopping),
    "Ending idle MCP connections": runtime.mcp.tend,
    "Making a scheduled backup": (stopping) => makeDueBackup(runtime, stopping),
    "Deleting spent uploads": () => removeSpentUploads(runtime),
  };
}

export const hourlyChoresOf = (runtime: Runtime): Chores => ({
  "Deleting old logs": () => expireLogs(runtime),
  "Deleting idle drafts": () => removeIdleDrafts(runtime),
  "Sweeping files": () => sweepFiles(runtime, runtime.clock.now()),
  "Deleting old bridge events": () => expireBridge(runtime),
  "Deleting old chat deliveries": () => expireSurfaces(runtime),
  "Finishing deletions of accounts": () => finishDeletions(runtime),
  "Deleting old runs": () => removeOldRuns(runtime.database.db),
  "Deleting old notifications": () => expireNotifications(runtime.database.db),
});
