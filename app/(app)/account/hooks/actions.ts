"use server";

import { createHook, deleteHook, updateHook } from "@/lib/hooks/hooks";
import { hookPatch, newHook } from "@/lib/hooks/schemas";
import { testHook } from "@/lib/hooks/test-hook";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";

export const createHookAction = action({ input: newHook }, createHook);

export const updateHookAction = action(
  { input: hookPatch.extend(idParams.shape) },
  (caller, { id, ...patch }) => updateHook(caller, id, patch),
);

export const deleteHookAction = action({ input: idParams }, (caller, { id }) => deleteHook(caller, id));

export const testHookAction = action({ input: idParams }, (caller, { id }) => testHook(caller, id));
