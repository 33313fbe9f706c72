"use server";

import { z } from "zod";
import { emptiedSlot } from "@/components/models/slot-form-values";
import { AppError } from "@/engine/errors";
import { action } from "@/lib/http/action";
import { deleteSlot, listSlots, saveSlot, slotKey, slotPatch } from "@/lib/providers/slots";
import { testSlot } from "@/lib/providers/test-slot";

const oneSlot = z.object({ slot: slotKey });

export const saveSlotAction = action(
  { input: slotPatch.extend(oneSlot.shape) },
  (caller, { slot, ...patch }) => saveSlot(caller, slot, patch),
);

/** Saves and tests a first model. One that fails is emptied again, or a reload would open a chat that cannot work. */
export const connectSlotAction = action(
  { input: slotPatch.extend(oneSlot.shape) },
  async (caller, { slot, ...patch }) => {
    const before = (await listSlots(caller)).find((each) => each.slot === slot);
    // Another tab may have filled it since this form was drawn.
    if (before?.ready) throw new AppError("conflict", "A model is connected already. Reload this page.");
    const saved = await saveSlot(caller, slot, patch);
    const undo = () => saveSlot(caller, slot, emptiedSlot((before ?? saved).provider));
    const test = await testSlot(caller, slot).catch(async (error: unknown) => {
      await undo();
      throw error;
    });
    if (test.ok || !saved.ready) return { test, saved };
    await undo();
    return { test, saved: undefined };
  },
);

export const testSlotAction = action({ input: oneSlot }, (caller, { slot }) => testSlot(caller, slot));

export const deleteSlotAction = action({ input: oneSlot }, (caller, { slot }) => deleteSlot(caller, slot));
