import type { TokenPrice } from "@/engine/model/slot";
import { NO_TOKENS } from "@/engine/model/usage";
import { openModel } from "@/lib/providers/open-model";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { isReady } from "@/lib/providers/slot-config";
import type { UserRuntime } from "@/lib/runtime/caller";

/** Enough for rounding not to show, and below the size at which some providers charge more. */
const SAMPLE_TOKENS = 100_000;

/** What each ready slot is charged at, and whether that was set by hand. */
export async function listPrices(user: UserRuntime) {
  const { slots } = await resolveSlots(user.runtime, user);
  return Promise.all(
    slots.filter(isReady).map(async (slot) => {
      const { name, id, costOf } = await openModel(user.runtime, slot);
      const perCall = costOf(NO_TOKENS);
      const rate = (kind: "input" | "output") =>
        ((costOf({ ...NO_TOKENS, [kind]: SAMPLE_TOKENS }) ?? 0) - (perCall ?? 0)) / SAMPLE_TOKENS;
      const price: TokenPrice | null =
        perCall === null ? null : { input: rate("input"), output: rate("output") };
      return { name, model: id, price, byHand: slot.price !== null };
    }),
  );
}
