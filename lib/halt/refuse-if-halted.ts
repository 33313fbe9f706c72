import type { Scope } from "@/db/scope";
import { readHalts } from "@/db/stores/users";
import { AppError } from "@/engine/errors";

export async function refuseIfHalted(scope: Scope): Promise<void> {
  const halts = await readHalts(scope);
  if (halts.length === 0) return;
  const byOwner = halts.some(({ id }) => id !== scope.userId);
  throw new AppError(
    "emergency_stop",
    byOwner
      ? "The owner has turned the emergency stop on. Ask them to resume."
      : "The emergency stop is on. Resume to go on.",
  );
}
