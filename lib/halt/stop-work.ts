import { haltRuns } from "@/lib/jobs/runs";
import type { UserRuntime } from "@/lib/runtime/caller";
import { haltCommands } from "@/lib/terminal/stop-commands";
import { stopTurns } from "@/lib/turns/stop-turns";

/** Ends the running turns, runs and commands of a user who is halted already, so that no new ones start. */
export async function stopWork(user: UserRuntime): Promise<void> {
  user.runtime.turns.abortAfterwards(user.userId);
  // A turn that waits for an approval is doing nothing, and cannot be approved until the halt is lifted.
  await Promise.all([
    stopTurns(user, "emergency", ({ status }) => status !== "waiting"),
    haltRuns(user),
    haltCommands(user),
  ]);
}
