import { z } from "zod";
import { readStanding } from "@/db/stores/standing";
import { SET_PRESET } from "@/engine/brain/choice";
import { describePreset } from "@/engine/brain/describe-preset";
import { presetNamed } from "@/engine/brain/find-by-name";
import type { PresetView } from "@/engine/brain/preset";
import { setConversationPreset } from "@/lib/brain/active-preset";
import { listPresets, setDefaultPreset } from "@/lib/brain/presets";
import { presetName } from "@/lib/brain/schemas";
import type { UserRuntime } from "@/lib/runtime/caller";
import { defineTool } from "../context";

export async function describePresets(user: UserRuntime, presets: readonly PresetView[]): Promise<string> {
  const { settings } = await readStanding(user);
  return presets.map((preset) => describePreset(preset, settings.synthesisSeconds)).join("\n\n");
}

export const setBrainPreset = defineTool({
  name: SET_PRESET,
  description:
    "Switch this conversation to a brain preset, from the next message on: Quick Answer (a single model), a0 Dual " +
    "(two models, merged), Grok Solo, Hub-First (every model), Deep Research (a cited report), or one of the user's own.",
  input: z.object({ presetName }),
  effect: "engine",
  isOn: ({ synthesis }) => synthesis,
  summarize: ({ presetName }) => `Switch this conversation to ${presetName}`,
  needsConsent: () => "This changes which models this conversation is sent to, and what its answers cost.",
  async run({ presetName }, { user, conversationId }) {
    const preset = presetNamed(await listPresets(user), presetName);
    await setConversationPreset(user, conversationId, preset.id);
    return {
      text: `From the next message, this conversation uses:\n${await describePresets(user, [preset])}`,
    };
  },
});

export const getBrainPresets = defineTool({
  name: "get_brain_presets",
  description:
    "List the saved brain presets (pipelines of models) with their stages, and which is the default.",
  input: z.object({}),
  effect: "read",
  isOn: ({ synthesis }) => synthesis,
  summarize: () => "List the brain presets",
  run: async (_, { user }) => ({ text: await describePresets(user, await listPresets(user)) }),
});

export const setDefaultBrain = defineTool({
  name: "set_default_brain",
  description:
    "Make a brain preset the default, for new conversations and all others in which no model is picked.",
  input: z.object({ presetName }),
  effect: "engine",
  isOn: ({ synthesis }) => synthesis,
  summarize: ({ presetName }) => `Make ${presetName} the default preset`,
  needsConsent: () => "This changes which models your conversations are sent to, and what answers cost.",
  async run({ presetName }, { user, conversationId }) {
    const { id } = presetNamed(await listPresets(user), presetName);
    const preset = await setDefaultPreset(user, id, { conversationId });
    return { text: await describePresets(user, [preset]) };
  },
});
