import { readStanding } from "@/db/stores/standing";
import { listUsers, setHalted } from "@/db/stores/users";
import { decision } from "@/engine/audit/decision";
import { writeLogs } from "@/lib/logs/write-logs";
import { type Caller, runtimeFor } from "@/lib/runtime/caller";
import { stopWork } from "./stop-work";

interface EmergencyStop {
  stopped: boolean;
  /** False for a member while the owner's stop holds. */
  canResume: boolean;
}

export async function readEmergencyStop(caller: Caller): Promise<EmergencyStop> {
  const { halt } = await readStanding(caller);
  // A member without a plan is told so where it stops them.
  const stopped = halt !== undefined && halt !== "lapsed";
  return { stopped, canResume: !stopped || halt === "own" };
}

async function setEmergencyStop(caller: Caller, on: boolean): Promise<void> {
  await caller.change(async (change) => {
    const summary = on ? "The emergency stop was turned on" : "The emergency stop was lifted";
    const { settings } = await readStanding(change);
    writeLogs(change, settings, [{ subsystem: "turn", event: on ? "halted" : "resumed", summary }]);
    setHalted(change, on);
    change.audit(decision(on ? "emergency.stopped" : "emergency.resumed"));
  });
}

/** Ends running turns, commands and background runs, and refuses new ones until resumed. The owner's holds for everybody. */
export async function engageEmergencyStop(caller: Caller): Promise<EmergencyStop> {
  const { runtime, user } = caller;
  await setEmergencyStop(caller, true);
  const affected = user.role === "owner" ? await listUsers(caller.db) : [user];
  await Promise.all(affected.map(({ id }) => stopWork(runtimeFor(runtime, id))));
  return readEmergencyStop(caller);
}

export async function releaseEmergencyStop(caller: Caller): Promise<EmergencyStop> {
  await setEmergencyStop(caller, false);
  return readEmergencyStop(caller);
}
