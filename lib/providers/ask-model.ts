import type { Change } from "@/db/scope";
import { settleHold } from "@/db/stores/ledger";
import { readStanding } from "@/db/stores/standing";
import type { Charge, Ledger } from "@/engine/budget/ledger";
import { modelCallEntry } from "@/engine/logs/turn-entries";
import type { Model } from "@/engine/model/model";
import { callModel, type ModelRequest, type ModelResult } from "@/engine/model/model-door";
import type { Settings } from "@/engine/settings/registry";
import { cleanText } from "@/engine/text/clean-text";
import { placeHold } from "@/lib/budget/place-hold";
import { writeLogs } from "@/lib/logs/write-logs";
import type { UserRuntime } from "@/lib/runtime/caller";
import { systemClock } from "@/lib/runtime/system-clock";

type Answer = ModelResult & { text: string };

/** One call through the model door outside a turn. `keep` stores what came of it, in the same commit as its cost. */
export async function askModel(
  user: UserRuntime,
  model: Model,
  request: Omit<ModelRequest, "hear"> & Partial<Pick<ModelRequest, "hear"> & { settings: Settings }>,
  keep?: (change: Change, answer: Answer) => void,
): Promise<Answer> {
  const { liveHolds } = user.runtime;
  const holdIds: string[] = [];
  const unsettled: Charge[] = [];
  const settleAll = (change: Change) => {
    for (const charge of unsettled.splice(0)) settleHold(change, charge, undefined);
  };
  const ledger: Ledger = {
    settle: (charge) => unsettled.push(charge),
    reserve: (claim) =>
      user.change(async (change) => {
        settleAll(change);
        const reservation = await placeHold(change, claim);
        if ("hold" in reservation) {
          holdIds.push(reservation.hold.id);
          liveHolds.add(reservation.hold.id);
        }
        return reservation;
      }),
  };

  let text = "";
  const hear: ModelRequest["hear"] = (part) => {
    if (part.type === "text-delta") text += part.delta;
    request.hear?.(part);
  };
  try {
    const settings = request.settings ?? (await readStanding(user)).settings;
    const result = await callModel(model, { ...request, hear }, { clock: systemClock, ledger, settings });
    const answer = { ...result, text: cleanText(text) };
    if (unsettled.length === 0) return answer;
    await user.change((change) => {
      settleAll(change);
      const called = { slot: model.slot, model: model.id, cause: request.cause, outcome: result.outcome };
      writeLogs(change, settings, [modelCallEntry(called, result.metered)]);
      keep?.(change, answer);
    });
    return answer;
  } finally {
    // One that could not be settled lapses, and is then settled at its worst case.
    for (const id of holdIds) liveHolds.delete(id);
  }
}
