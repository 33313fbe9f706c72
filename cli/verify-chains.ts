import { listUsers } from "@/db/stores/users";
import { verifyAuditChain } from "@/lib/audit/audit-log";
import { runtimeFor } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { withRuntime } from "./with-runtime";

export async function printChains(runtime: Runtime): Promise<void> {
  const users = await listUsers(runtime.database.db);
  if (users.length === 0) console.log("There are no accounts, and so no chains.");
  for (const { id, email } of users) {
    const { valid, events, problem } = await verifyAuditChain(runtimeFor(runtime, id));
    console.log(
      `${email}: ${valid ? `valid, ${events} event${events === 1 ? "" : "s"}` : `INVALID. ${problem}`}`,
    );
    if (!valid) process.exitCode = 1;
  }
}

export const verifyChains = () => withRuntime(printChains);
