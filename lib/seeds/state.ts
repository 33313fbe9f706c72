import { readStanding } from "@/db/stores/standing";
import { type SeedsView, viewSeeds } from "@/engine/seeds/view";
import { catchUp } from "@/lib/digest/digest";
import type { UserRuntime } from "@/lib/runtime/caller";
import { projectionsOf, readMemory } from "./memory";

export async function readSeeds(user: UserRuntime): Promise<SeedsView> {
  await catchUp(user);
  const [memory, { settings }] = await Promise.all([readMemory(user), readStanding(user)]);
  return viewSeeds(memory.seeds, projectionsOf(user, memory), memory.activity, settings);
}
