import { findOwner } from "@/db/stores/users";
import { AppError } from "@/engine/errors";
import { createToken } from "@/lib/auth/api-tokens";
import { newToken } from "@/lib/auth/schemas";
import { checkInput } from "@/lib/http/check-input";
import { runtimeFor } from "@/lib/runtime/caller";
import { withRuntime } from "./with-runtime";

/** Prints nothing else on standard output, so that a script can capture it. */
export function printToken(options: { name: string }): Promise<void> {
  const { name } = checkInput(newToken, options);
  return withRuntime(async (runtime) => {
    const owner = await findOwner(runtime.database.db);
    if (!owner)
      throw new AppError(
        "not_configured",
        "There is no owner yet. Start a0p, and open the link that it prints.",
      );
    console.log((await createToken(runtimeFor(runtime, owner.id), name)).token);
  });
}
