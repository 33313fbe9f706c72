import { z } from "zod";
import { OMEGA } from "@/engine/omega/omega";
import { consentToOmegaMode, consentToPsiMode } from "@/engine/policy/consent";
import { PSI } from "@/engine/psi/psi";
import { SETTINGS } from "@/engine/settings/registry";
import { setMode } from "@/lib/triad/set-mode";
import { defineTool } from "../context";

const nowIn = (mode: string) => ({
  text: `The mode is now ${mode}, in every conversation. What it asks about changes at once, and the rest from the next message.`,
});

export const setAutonomyMode = defineTool({
  name: "set_autonomy_mode",
  description: `Set Omega's autonomy mode. Active is the usual one. ${SETTINGS.omegaMode.help}`,
  input: z.object({ mode: SETTINGS.omegaMode.schema }),
  effect: "engine",
  isOn: ({ omega }) => omega,
  summarize: ({ mode }) => `Set the autonomy mode to ${mode}`,
  needsConsent: ({ mode }, situation) => consentToOmegaMode(mode, situation),
  async run({ mode }, { user, conversationId }) {
    await setMode(user, OMEGA, mode, { by: "agent", conversationId });
    return nowIn(mode);
  },
});

export const setSelfModelMode = defineTool({
  name: "set_selfmodel_mode",
  description: `Set Psi's self-model mode. Operational is the usual one. ${SETTINGS.psiMode.help}`,
  input: z.object({ mode: SETTINGS.psiMode.schema }),
  effect: "engine",
  isOn: ({ psi }) => psi,
  summarize: ({ mode }) => `Set the self-model mode to ${mode}`,
  needsConsent: ({ mode }, situation) => consentToPsiMode(mode, situation),
  async run({ mode }, { user, conversationId }) {
    await setMode(user, PSI, mode, { by: "agent", conversationId });
    return nowIn(mode);
  },
});
