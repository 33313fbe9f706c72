import type { Change } from "@/db/scope";
import { readStanding } from "@/db/stores/standing";
import type { Settings } from "@/engine/settings/registry";
import type { UserRuntime } from "@/lib/runtime/caller";
import { catchUp } from "./digest";

/** A change to the engine, on top of all that has ended before it. */
export async function changeEngine<T>(
  user: UserRuntime,
  work: (change: Change, settings: Settings) => Promise<T> | T,
): Promise<T> {
  await catchUp(user);
  return user.change(async (change) => work(change, (await readStanding(change)).settings));
}
