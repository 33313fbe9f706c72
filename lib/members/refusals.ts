import type { Scope } from "@/db/scope";
import { readStanding } from "@/db/stores/standing";
import { isBarred, toolsBarred } from "@/engine/members/barred";
import { haltError } from "@/engine/model/standing";
import type { Capability } from "@/engine/resolver/catalogue";

/** For a way to a family of tools that does not pass the tool door. */
export async function refuseIfBarred(scope: Scope, capability: Capability): Promise<void> {
  if (isBarred((await readStanding(scope)).terms, capability)) throw toolsBarred(capability);
}

/** For what the emergency stop lets through. */
export async function refuseIfSuspended(scope: Scope): Promise<void> {
  const { halt } = await readStanding(scope);
  if (halt === "suspended") throw haltError(halt);
}
