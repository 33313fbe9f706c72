import { z } from "zod";
import { findSlot } from "@/lib/completions/models";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { isReady, type SlotConfig } from "@/lib/providers/slot-config";
import type { UserRuntime } from "@/lib/runtime/caller";

export const AGENT_MODEL = "a0p";

export const modelReply = z.object({
  id: z.string().describe("`a0p` for the agent, or a slot's key"),
  object: z.literal("model"),
  created: z.int().describe("Always 0: a0p does not know a model's age"),
  owned_by: z.string(),
  name: z.string(),
});

const entry = (id: string, owned_by: string, name: string) => ({
  id,
  object: "model" as const,
  created: 0,
  owned_by,
  name,
});

const AGENT = entry(AGENT_MODEL, "a0p", "a0p (the agent)");

// A slot may be called a0p too, and is then known by its model's id alone.
const slotEntry = ({ slot, provider, label, model }: SlotConfig) =>
  entry(slot === AGENT_MODEL ? model : slot, provider, `${label} (${model})`);

export async function listOpenAiModels(user: UserRuntime) {
  const { slots } = await resolveSlots(user.runtime, user);
  return { object: "list" as const, data: [AGENT, ...slots.filter(isReady).map(slotEntry)] };
}

export async function readOpenAiModel(user: UserRuntime, id: string) {
  if (id === AGENT_MODEL) return AGENT;
  const { slots } = await resolveSlots(user.runtime, user);
  return { ...slotEntry(findSlot(slots.filter(isReady), id)), id };
}
