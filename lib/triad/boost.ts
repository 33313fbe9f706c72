import { rounded } from "@/engine/numbers";
import type { CoreSpec } from "@/engine/tensor/core";
import { changeEngine } from "@/lib/digest/change-engine";
import type { UserRuntime } from "@/lib/runtime/caller";
import { type Author, feedNow, record, requireOn, THE_USER } from "./changes";

/** Gives the dimension's energy before and after, without any mode's bias. */
export function boostDimension(
  user: UserRuntime,
  spec: CoreSpec,
  { dimension, amount }: { dimension: number; amount: number },
  author: Author = THE_USER,
) {
  return changeEngine(user, async (change, settings) => {
    requireOn(settings, spec.key);
    const energies = await feedNow(change, spec, [{ dimension, amount, source: "boost" }]);
    const name = spec.dimensions[dimension]?.name ?? "";
    const [before, after] = [
      rounded(energies.before[dimension] ?? 0),
      rounded(energies.after[dimension] ?? 0),
    ];
    record(change, settings, author, {
      action: "dimension.boosted",
      facts: { core: spec.symbol, dimension: name, amount, before, after },
      subsystem: spec.key,
      summary: `${name} was boosted from ${before.toFixed(2)} to ${after.toFixed(2)}`,
    });
    return { dimension, name, before, after };
  });
}
