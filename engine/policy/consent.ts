import { clamp01 } from "@/engine/numbers";
import type { OmegaMode } from "@/engine/omega/omega";
import { biasOf, type PsiMode, psiModeOf, shortOfToolGate } from "@/engine/psi/psi";
import type { Settings } from "@/engine/settings/registry";
import { type CoreSpec, reaches } from "@/engine/tensor/core";
import type { Situation } from "./sentinels";

// What the agent may not do to its own engine unasked. Each gives the reason that the user is shown.

type Known = Pick<Situation, "settings" | "marked" | "engine">;

const UNREAD = "The engine's state could not be read, so the effect of this is not known.";

/** What the mode in effect adds to each dimension. Only Ψ's modes add anything. */
export const modeBias = (spec: CoreSpec, settings: Settings) =>
  spec.key === "psi" ? biasOf(psiModeOf(settings)) : spec.dimensions.map(() => 0);

/** Without the mode's bias as well as with it, or a boost could hide behind a mode and outlast it. */
export function consentToBoost(
  spec: CoreSpec,
  boost: { dimension: number; amount: number },
  { settings, engine }: Known,
): string | undefined {
  const [before, dimension] = [engine?.[spec.key][boost.dimension], spec.dimensions[boost.dimension]];
  if (before === undefined || !dimension) return UNREAD;
  const after = clamp01(before + boost.amount);
  const crosses = (bias = 0) => reaches(before + bias, dimension) !== reaches(after + bias, dimension);
  if (!crosses() && !crosses(modeBias(spec, settings)[boost.dimension])) return undefined;
  return `This takes ${dimension.name} (${spec.symbol}) across its threshold of ${dimension.threshold}.`;
}

const FROM_OUTSIDE = "This conversation has read outside content, and";
const MODE_FROM_OUTSIDE = `${FROM_OUTSIDE} a mode holds in every conversation.`;

const leaving = (mode: string) => `This takes the agent out of ${mode} mode.`;

/** Guarded mode only adds questions, so the agent may always enter it. */
export function consentToPsiMode(mode: PsiMode, { settings, marked, engine }: Known): string | undefined {
  const now = psiModeOf(settings);
  if (mode === now || mode === "guarded") return undefined;
  if (now === "guarded") return leaving(now);
  if (marked) return MODE_FROM_OUTSIDE;
  if (!engine) return UNREAD;
  const isOpen = (under: PsiMode) => shortOfToolGate(engine.psi, under).length === 0;
  return !isOpen(now) && isOpen(mode) ? "This mode's bias would open the gate on making tools." : undefined;
}

export function consentToOmegaMode(mode: OmegaMode, { settings, marked }: Known): string | undefined {
  const now = settings.omegaMode;
  if (mode === now) return undefined;
  if (now === "passive") return leaving(now);
  return marked ? MODE_FROM_OUTSIDE : undefined;
}

export const consentToGoal = ({ marked }: Known) =>
  marked ? `${FROM_OUTSIDE} the open goals are put before the agent in every conversation.` : undefined;
