"use server";

import {
  createPreset,
  deletePreset,
  replacePreset,
  resetPreset,
  setDefaultPreset,
} from "@/lib/brain/presets";
import { presetBody } from "@/lib/brain/schemas";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { removeFromRegistry, updateRegistry } from "@/lib/model-registry/registry";
import { providerParams, registryUpdate } from "@/lib/model-registry/schemas";

export const savePresetAction = action(
  { input: presetBody.safeExtend({ id: idParams.shape.id.optional() }) },
  (caller, { id, ...body }) => (id ? replacePreset(caller, id, body) : createPreset(caller, body)),
);

export const resetPresetAction = action({ input: idParams }, (caller, { id }) => resetPreset(caller, id));

export const deletePresetAction = action({ input: idParams }, (caller, { id }) => deletePreset(caller, id));

export const setDefaultPresetAction = action({ input: idParams }, (caller, { id }) =>
  setDefaultPreset(caller, id),
);

export const updateRegistryAction = action({ input: registryUpdate }, (caller, { provider, data }) =>
  updateRegistry(caller, provider, data),
);

export const removeFromRegistryAction = action({ input: providerParams }, (caller, { provider }) =>
  removeFromRegistry(caller, provider),
);
