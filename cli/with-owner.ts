import { findOwner } from "@/db/stores/users";
import { AppError } from "@/engine/errors";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import { withRuntime } from "./with-runtime";

/** Runs a command on an installation's data, as its owner. */
export function withOwner(work: (owner: UserRuntime) => Promise<void>): Promise<void> {
  return withRuntime(async (runtime) => {
    const owner = await findOwner(runtime.database.db);
    if (!owner)
      throw new AppError(
        "not_configured",
        "There is no owner yet. Start a0p, and open the link that it prints.",
      );
    await work(runtimeFor(runtime, owner.id));
  });
}
