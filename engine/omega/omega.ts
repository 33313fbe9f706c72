import type { Settings } from "@/engine/settings/registry";
import type { CoreSpec } from "@/engine/tensor/core";

const DIMENSIONS = [
  { name: "Goal", threshold: 0.4, fedBy: "Goals set, by their priority" },
  { name: "Initiative", threshold: 0.5, fedBy: "Changes made, less those you denied" },
  { name: "Planning", threshold: 0.3, fedBy: "Answers of several steps" },
  { name: "Verification", threshold: 0.4, fedBy: "Goals completed, and work checked" },
  { name: "Scheduling", threshold: 0.3, fedBy: "Schedules made in chat" },
  { name: "Outreach", threshold: 0.6, fedBy: "Calls that you allowed" },
  { name: "Learning", threshold: 0.5, fedBy: "Failed calls put right, and answers redone" },
  { name: "Resource", threshold: 0.3, fedBy: "Money spent" },
  { name: "Exploration", threshold: 0.4, fedBy: "Pages read, and tools found" },
  { name: "Delegation", threshold: 0.5, fedBy: "Sub-agents started" },
] as const;

export type OmegaDimension = (typeof DIMENSIONS)[number]["name"];

/** It rests under every threshold: autonomy is earned by activity, or given by a boost. */
export const OMEGA = { key: "omega", symbol: "Ω", rest: 0.25, dimensions: DIMENSIONS } satisfies CoreSpec;

export type OmegaMode = Settings["omegaMode"];

/** The mode that is in effect. */
export const omegaModeOf = ({ omega, omegaMode }: Settings): OmegaMode => (omega ? omegaMode : "active");

/** A mode can lower the user's own limit, and never raises it. */
export const subAgentsAllowed = (settings: Settings) =>
  omegaModeOf(settings) === "economy" ? Math.ceil(settings.subAgents / 2) : settings.subAgents;
