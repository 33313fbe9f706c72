"use server";

import { z } from "zod";
import { action } from "@/lib/http/action";
import { deleteSlot, saveSlot, slotKey, slotPatch } from "@/lib/providers/slots";
import { testSlot } from "@/lib/providers/test-slot";

const oneSlot = z.object({ slot: slotKey });

export const saveSlotAction = action(
  { input: slotPatch.extend(oneSlot.shape) },
  (caller, { slot, ...patch }) => saveSlot(caller, slot, patch),
);

export const testSlotAction = action({ input: oneSlot }, (caller, { slot }) => testSlot(caller, slot));

export const deleteSlotAction = action({ input: oneSlot }, (caller, { slot }) => deleteSlot(caller, slot));
