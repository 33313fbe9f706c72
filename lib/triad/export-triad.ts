import type { UserRuntime } from "@/lib/runtime/caller";
import { readSubCore } from "@/lib/subcore/subcore";
import { readTriad } from "./state";

/** PTCA, Ψ, Ω with its goals, and the SubCore, as plain JSON. */
export async function exportTriad(user: UserRuntime) {
  return { ...(await readTriad(user)), subcore: await readSubCore(user) };
}
