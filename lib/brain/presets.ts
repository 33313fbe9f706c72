import { randomUUID } from "node:crypto";
import type { Change, Scope } from "@/db/scope";
import { putPreset, readStoredPresets, removePreset, unsetPreset } from "@/db/stores/brain-presets";
import { readEngineState, saveEngineState } from "@/db/stores/engine-state";
import { BUILT_IN_PRESETS, builtInPreset } from "@/engine/brain/built-in";
import { PLAIN } from "@/engine/brain/choice";
import { EVERY_SLOT, PRESET_LIMITS, type Preset, type PresetView } from "@/engine/brain/preset";
import { AppError, notFound } from "@/engine/errors";
import { redactJson } from "@/engine/text/redact-json";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { isReady } from "@/lib/providers/slot-config";
import type { UserRuntime } from "@/lib/runtime/caller";
import { changeEvent, type Origin } from "./change-event";
import type { PresetBody } from "./schemas";

/** The built-in ones as the user has left them, and then the user's own. */
async function readPresets(scope: Scope) {
  const stored = await readStoredPresets(scope);
  const builtIn = BUILT_IN_PRESETS.map((preset) => {
    const edit = stored.find(({ id }) => id === preset.id);
    return { ...(edit ?? preset), builtIn: true, edited: edit !== undefined };
  });
  const own = stored.filter(({ id }) => !builtInPreset(id));
  return [...builtIn, ...own.map((preset) => ({ ...preset, builtIn: false, edited: false }))];
}

export const findPreset = async (scope: Scope, id: string) =>
  (await readPresets(scope)).find((each) => each.id === id);

async function requirePreset(scope: Scope, id: string) {
  const preset = await findPreset(scope, id);
  if (!preset) throw notFound("preset");
  return preset;
}

const readDefault = async (scope: Scope) =>
  (await readEngineState(scope, ["defaultPreset"])).defaultPreset ?? PLAIN;

export async function listPresets(user: UserRuntime): Promise<PresetView[]> {
  const [presets, defaultId, { slots }] = await Promise.all([
    readPresets(user),
    readDefault(user),
    resolveSlots(user.runtime, user),
  ]);
  const ready = [EVERY_SLOT, ...slots.filter(isReady).map(({ slot }) => slot)];
  return presets.map((preset) => {
    const named = preset.stages.flatMap(({ slot, weight }) => (slot && weight > 0 ? slot : []));
    const notReady = [...new Set(named)].filter((slot) => !ready.includes(slot));
    return { ...preset, isDefault: preset.id === defaultId, notReady };
  });
}

export async function readPreset(user: UserRuntime, id: string): Promise<PresetView> {
  const preset = (await listPresets(user)).find((each) => each.id === id);
  if (!preset) throw notFound("preset");
  return preset;
}

const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** Checks a preset against the user's others and their slots, and stores it. */
async function storePreset(
  user: UserRuntime,
  change: Change,
  preset: Preset,
  origin?: Origin,
): Promise<void> {
  const [presets, { slots, redact }] = await Promise.all([
    readPresets(change),
    resolveSlots(user.runtime, change),
  ]);
  const others = presets.filter(({ id }) => id !== preset.id);
  if (preset.id === PLAIN)
    throw new AppError(
      "conflict",
      "Quick Answer is the plain answer, and cannot be changed. Change a copy of it.",
    );
  // A built-in's first name stays free for it, since a reset brings that name back.
  if (
    [...others, ...BUILT_IN_PRESETS].some(({ id, name }) => id !== preset.id && sameName(name, preset.name))
  )
    throw new AppError("conflict", `You have a preset named “${preset.name}” already.`);
  if (others.filter(({ builtIn }) => !builtIn).length >= PRESET_LIMITS.perUser && !builtInPreset(preset.id))
    throw new AppError(
      "invalid",
      `There is room for ${PRESET_LIMITS.perUser} presets of your own. Delete one first.`,
    );
  const known = [null, EVERY_SLOT, ...slots.map(({ slot }) => slot)];
  const at = preset.stages.findIndex(({ slot }) => !known.includes(slot));
  if (at >= 0)
    throw new AppError("invalid", `Stage ${at + 1}: you have no slot “${preset.stages[at]?.slot}”.`);

  const stages = preset.stages.toSorted((a, b) => a.order - b.order);
  putPreset(change, { ...redactJson({ ...preset, stages }, redact), id: preset.id });
  change.audit(changeEvent("preset.saved", { refs: [preset.id] }, origin));
}

export async function createPreset(user: UserRuntime, body: PresetBody): Promise<PresetView> {
  const id = randomUUID();
  await user.change((change) => storePreset(user, change, { ...body, id }));
  return readPreset(user, id);
}

export async function replacePreset(user: UserRuntime, id: string, body: PresetBody): Promise<PresetView> {
  await user.change(async (change) => {
    await requirePreset(change, id);
    await storePreset(user, change, { ...body, id });
  });
  return readPreset(user, id);
}

export async function resetPreset(user: UserRuntime, id: string): Promise<PresetView> {
  await user.change(async (change) => {
    const { builtIn } = await requirePreset(change, id);
    if (!builtIn) throw new AppError("conflict", "Only a built-in preset can be reset.");
    removePreset(change, id);
    change.audit(changeEvent("preset.reset", { refs: [id] }));
  });
  return readPreset(user, id);
}

/** If it was the default, Quick Answer takes its place. */
export function deletePreset(user: UserRuntime, id: string): Promise<void> {
  return user.change(async (change) => {
    const [{ builtIn }, defaultId] = await Promise.all([requirePreset(change, id), readDefault(change)]);
    if (builtIn) throw new AppError("conflict", "A built-in preset cannot be deleted. It can be reset.");
    removePreset(change, id);
    unsetPreset(change, id);
    if (defaultId === id) saveEngineState(change, "defaultPreset", PLAIN);
    change.audit(changeEvent("preset.deleted", { refs: [id] }));
  });
}

export async function setDefaultPreset(user: UserRuntime, id: string, origin?: Origin): Promise<PresetView> {
  await user.change(async (change) => {
    await requirePreset(change, id);
    saveEngineState(change, "defaultPreset", id);
    change.audit(changeEvent("preset.made_default", { refs: [id] }, origin));
  });
  return readPreset(user, id);
}

/** Changes a preset as it stands under the user's lock. */
export async function amendPreset(
  user: UserRuntime,
  id: string,
  amend: (preset: Preset) => Preset,
  origin: Origin,
): Promise<PresetView> {
  await user.change(async (change) =>
    storePreset(user, change, amend(await requirePreset(change, id)), origin),
  );
  return readPreset(user, id);
}
