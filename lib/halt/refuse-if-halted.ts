import type { Scope } from "@/db/scope";
import { readStanding } from "@/db/stores/standing";
import { haltError } from "@/engine/model/standing";

export async function refuseIfHalted(scope: Scope): Promise<void> {
  const { halt } = await readStanding(scope);
  if (halt) throw haltError(halt);
}
