import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { Model } from "@/engine/model/model";
import type { Runtime } from "@/lib/runtime/runtime";
import { PROVIDERS } from "./catalog";
import { withCheckedReplies } from "./checked-reply";
import { createCountedPrompts } from "./counted-prompts";
import { directFetch } from "./direct-fetch";
import { pricingOf } from "./pricing";
import { promptCacheOf } from "./prompt-cache";
import type { Connection } from "./provider";
import { isReady, type SlotConfig } from "./slot-config";

const PICTURE = /^image\/(png|jpeg|webp|gif)$/;

export function connectionOf(runtime: Runtime, slot: SlotConfig): Connection {
  return {
    baseURL: slot.baseUrl,
    apiKey: slot.apiKey ?? "",
    fetch: slot.trusted ? directFetch : runtime.network.fetch,
  };
}

async function createModel(runtime: Runtime, slot: SlotConfig): Promise<Model> {
  const provider = PROVIDERS[slot.provider];
  const { connection, hinted } = promptCacheOf(slot, withCheckedReplies(connectionOf(runtime, slot)));
  const pricing = await pricingOf(slot);
  // Loaded on first use, since a slot is also opened only to compare its price.
  let sdk: Promise<LanguageModelV3> | undefined;
  return {
    slot: slot.slot,
    provider: slot.provider,
    id: slot.model,
    name: `${slot.label} (slot ${slot.slot})`,
    contextWindow: pricing.contextWindow,
    largestWindow: pricing.largestWindow,
    unlimitedTokens: provider.unlimitedTokens ?? 0,
    ownerPays: slot.trusted,
    counted: createCountedPrompts(),
    readsMediaType: (type) =>
      PICTURE.test(type) || (type === "application/pdf" && provider.readsPdf === true),
    costOf: pricing.costOf,
    async stream(options, conversationId) {
      const { adaptCall, adaptPart } = provider;
      sdk ??= provider.createModel(connection, slot.model);
      const call = hinted(adaptCall?.(options, connection) ?? options, conversationId);
      const { stream } = await (await sdk).doStream(call);
      if (!adaptPart) return stream;
      return stream.pipeThrough(
        new TransformStream({ transform: (part, out) => out.enqueue(adaptPart(part)) }),
      );
    },
  };
}

/** A slot as the model door calls it. It is kept, since an SDK builds its schemas anew for each model. */
export async function openModel(runtime: Runtime, slot: SlotConfig): Promise<Model> {
  const key = JSON.stringify(slot);
  const model = runtime.openModels.get(key) ?? (await createModel(runtime, slot));
  runtime.openModels.set(key, model);
  return model;
}

export function openModels(runtime: Runtime, slots: readonly SlotConfig[]): Promise<Model[]> {
  return Promise.all(slots.filter(isReady).map((slot) => openModel(runtime, slot)));
}
