import type { Brief } from "@/engine/context/brief";
import type { TurnsEngineState } from "@/engine/guidance/engine-state";
import type { Settings } from "@/engine/settings/registry";
import { type Bindings, PURPOSE_REF } from "./binding";
import { type ContextName, contextRef, profileRef } from "./catalogue";
import type { Resolution } from "./resolution";
import type { ContextAtHand } from "./resolve-context";
import { isInRoom } from "./scope";

/** All that a turn's context is drawn from. */
interface Sources {
  brief: Brief;
  settings: Settings;
  engineState: TurnsEngineState;
}

export function contextAtHand({ brief, settings, engineState }: Sources, hasHooks: boolean): ContextAtHand {
  const shortage = (isOn: boolean, held: unknown = true) =>
    !isOn ? "switched-off" : held ? undefined : "nothing-stored";
  return {
    instructions: shortage(true, brief.instructions.trim()),
    persona: shortage(true, settings.persona.trim()),
    traits: shortage(settings.traits, engineState.traits?.length ?? 0),
    goals: shortage(settings.omega, engineState.goals?.length ?? 0),
    memory: shortage(settings.recall),
    seeds: shortage(settings.memoryInjection),
    project: shortage(true, brief.project ?? false),
    preset: shortage(settings.synthesis, engineState.defaultPreset ?? false),
    hooks: shortage(true, hasHooks),
    learning: shortage(!brief.private),
  };
}

export const permits = ({ effective_context }: Resolution, name: ContextName) =>
  !effective_context.excluded.some(({ ref, permitted }) => !permitted && ref === contextRef(name));

/** Takes out what the place may not have, and adds what is bound to it. No later step can bring back what is not there. */
export function narrow(sources: Sources, resolution: Resolution, { bindings, profiles }: Bindings): Sources {
  const { brief, settings, engineState } = sources;
  const kept = <Value>(name: ContextName, value: Value) => (permits(resolution, name) ? value : undefined);
  const { included } = resolution.effective_context;
  const purposeAt = included.find(({ ref }) => ref === PURPOSE_REF)?.scope;
  return {
    brief: {
      ...brief,
      instructions: kept("instructions", brief.instructions) ?? "",
      project: kept("project", brief.project),
      profiles: included.flatMap(({ ref }) => profiles.find(({ id }) => profileRef(id) === ref) ?? []),
      purpose:
        bindings.find(({ scope, ref }) => scope === purposeAt && ref === PURPOSE_REF)?.text ?? undefined,
      unmapped: resolution.routing_status === "unmapped",
    },
    settings: {
      ...settings,
      persona: kept("persona", settings.persona) ?? "",
      recall: kept("memory", settings.recall) ?? false,
    },
    engineState: {
      ...engineState,
      traits: kept("traits", engineState.traits),
      goals: kept("goals", engineState.goals),
      seedCues: kept("seeds", engineState.seedCues),
      // Its stages can hold the user's instructions.
      defaultPreset: kept("preset", engineState.defaultPreset),
      // It tells of the user's spending and errors, so it waits for an answer that only they read.
      untoldBreak: isInRoom(resolution.origin) ? false : engineState.untoldBreak,
    },
  };
}
