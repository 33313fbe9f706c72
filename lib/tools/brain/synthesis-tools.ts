import { z } from "zod";
import { readStanding } from "@/db/stores/standing";
import { presetNamed } from "@/engine/brain/find-by-name";
import { PRESET_LIMITS } from "@/engine/brain/preset";
import { weigh } from "@/engine/brain/weigh";
import { OPERATOR_LIMITS } from "@/engine/edcm/operators";
import { activePreset } from "@/lib/brain/active-preset";
import { amendPreset, listPresets } from "@/lib/brain/presets";
import { presetName, weight } from "@/lib/brain/schemas";
import { defaultSlotOf } from "@/lib/completions/models";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { toSlotView } from "@/lib/providers/slot-config";
import { defineTool } from "../context";
import { describePresets } from "./preset-tools";

// The three core slots are named, since some providers refuse an object that has no properties.
const weights = z
  .object({ a: weight.optional(), b: weight.optional(), c: weight.optional() })
  .catchall(weight)
  .refine((given) => Object.keys(given).length > 0, "must name at least one model");

export const setSynthesisWeights = defineTool({
  name: "set_synthesis_weights",
  description:
    "Set how much say each model has when their answers are merged, in the active brain preset or a named one. " +
    `Name models by slot or by name, as {"a": 0.7, "grok": 0.3}. Weights are relative, from 0 (not asked) to ${PRESET_LIMITS.weight}.`,
  input: z.object({ weights, presetName: presetName.optional() }),
  effect: "engine",
  isOn: ({ synthesis }) => synthesis,
  summarize: ({ weights }) =>
    `Set the merge weights: ${Object.entries(weights)
      .map((pair) => pair.join(" "))
      .join(", ")}`,
  needsConsent: () => "This changes the preset in every conversation, and can change which models are asked.",
  async run({ weights, presetName }, { user, conversationId, answerSoFar }) {
    const [{ id }, { slots }, { settings }] = await Promise.all([
      presetName
        ? presetNamed(await listPresets(user), presetName)
        : activePreset(user, conversationId, answerSoFar()),
      resolveSlots(user.runtime, user),
      readStanding(user),
    ]);
    const known = { slots: slots.map(toSlotView), chatSlot: defaultSlotOf(slots, settings.chatSlot).slot };
    const preset = await amendPreset(user, id, (stored) => weigh(stored, weights, known), { conversationId });
    return { text: await describePresets(user, [preset]) };
  },
});

export const getSynthesisConfig = defineTool({
  name: "get_synthesis_config",
  description:
    "Show the active brain pipeline: its stages, merge weights and timeouts, and the thresholds for a merge or a fork.",
  input: z.object({}),
  effect: "read",
  isOn: ({ synthesis }) => synthesis,
  summarize: () => "Read the active brain preset",
  async run(_, { user, conversationId, answerSoFar }) {
    const preset = await activePreset(user, conversationId, answerSoFar());
    const { merge, softfork } = OPERATOR_LIMITS;
    const thresholds =
      `Drafts whose operator distance is at most ${merge} are merged. Up to ${softfork} the answer also names ` +
      "their differences (softfork). Beyond that it sets out each position (fork).";
    return { text: `${await describePresets(user, [preset])}\n\n${thresholds}` };
  },
});
