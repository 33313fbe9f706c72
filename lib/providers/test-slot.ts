import { notFound } from "@/engine/errors";
import { explainFailure } from "@/engine/model/classify-failure";
import type { SlotTest } from "@/engine/model/slot";
import { cleanText } from "@/engine/text/clean-text";
import { refuseIfHalted } from "@/lib/halt/refuse-if-halted";
import type { Caller } from "@/lib/runtime/caller";
import { askModel } from "./ask-model";
import { PROVIDERS } from "./catalog";
import { connectionOf, openModel } from "./open-model";
import { notReady, resolveSlots } from "./resolve-slots";
import { isReady } from "./slot-config";

const TIMEOUT_MS = 30_000;

/** Makes one small real call, and asks the provider for its models. */
export async function testSlot(caller: Caller, key: string): Promise<SlotTest> {
  const { runtime } = caller;
  const [{ slots, redact }] = await Promise.all([resolveSlots(runtime, caller), refuseIfHalted(caller)]);
  const slot = slots.find((each) => each.slot === key);
  if (!slot) throw notFound("slot");
  if (slot.model && !isReady(slot)) throw notReady(slot);

  // The list is a convenience, and not every server has one.
  const listing = PROVIDERS[slot.provider]
    .listModels(connectionOf(runtime, slot))
    .then((ids) => [...new Set(ids.map(cleanText))].sort())
    .catch((): string[] => []);
  if (!slot.model) {
    const models = await listing;
    const message =
      models.length > 0
        ? "Pick one of this server's models."
        : "The server listed no models. Check its address, or type the model's name.";
    return { ok: false, message, models };
  }

  const model = await openModel(runtime, slot);
  const answer = await askModel(caller, model, {
    cause: "test",
    prompt: [{ role: "user", content: [{ type: "text", text: "Reply with the one word: ready" }] }],
    maxOutputTokens: 64,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const models = await listing;
  if (answer.outcome === "refused") throw answer.refusal;
  if (answer.outcome === "done") return { ok: true, message: `${slot.model} answered.`, models };
  const failure =
    answer.outcome === "failed"
      ? answer.failure
      : { kind: "transient" as const, detail: `no answer in ${TIMEOUT_MS / 1000} s` };
  return { ok: false, message: cleanText(redact(explainFailure(model.name, failure))), models };
}
