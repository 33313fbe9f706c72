import type { Embedder } from "@/engine/model/embed";
import { NO_TOKENS } from "@/engine/model/usage";
import type { Settings } from "@/engine/settings/registry";
import { createRedactor } from "@/engine/text/redact";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";
import { PROVIDERS } from "./catalog";
import { connectionOf } from "./open-model";
import { pricingOf } from "./pricing";
import { isReady, originOf, type SlotConfig } from "./slot-config";

/** `space` is the same for two embedders whose vectors can be compared. */
export type OpenEmbedder = Embedder & { space: string };

/** A price that was set on the slot is its chat model's. It stands in where the table has none for this one. */
async function priceOf(slot: SlotConfig): Promise<Embedder["costOf"]> {
  const { costOf } = await pricingOf({ ...slot, price: null });
  return costOf(NO_TOKENS) === null ? (await pricingOf(slot)).costOf : costOf;
}

/** The embedding model that the settings name, why it cannot be used, or undefined if they name none. */
export async function openEmbedder(
  runtime: Runtime,
  { slots, settings }: { slots: readonly SlotConfig[]; settings: Settings },
): Promise<OpenEmbedder | { problem: string } | undefined> {
  if (settings.embeddingSlot === null) return undefined;
  const slot = slots.find(({ slot }) => slot === settings.embeddingSlot);
  if (!slot || !isReady(slot)) return { problem: `Slot ${settings.embeddingSlot} is not ready` };
  const { embeddings } = PROVIDERS[slot.provider];
  const name = `${slot.label} (slot ${slot.slot})`;
  if (!embeddings) return { problem: `${name} has no embedding models` };
  const id = settings.embeddingModel.trim() || embeddings.usualModel;
  if (!id) return { problem: `${name} needs the name of its embedding model, under Account → Memory` };

  return {
    ...{ id, name, slot: slot.slot, provider: slot.provider, ownerPays: slot.trusted },
    space: sha256(`${originOf(slot.baseUrl)} ${id}`).slice(0, 8),
    costOf: await priceOf({ ...slot, model: id }),
    redact: createRedactor(slot.apiKey ? [slot.apiKey] : []),
    async embed(values, abortSignal) {
      const model = await embeddings.create(connectionOf(runtime, slot), id);
      const { embeddings: vectors, usage } = await model.doEmbed({
        values,
        abortSignal,
        providerOptions: embeddings.options,
      });
      return { vectors, tokens: usage?.tokens };
    },
  };
}
