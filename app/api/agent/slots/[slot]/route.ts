import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { slotReply } from "@/lib/providers/slot-reply";
import { slotParams, slotPatch } from "@/lib/providers/slot-schemas";
import { deleteSlot, saveSlot } from "@/lib/providers/slots";

export const PATCH = route(
  { summary: "Create or change a model slot", params: slotParams, body: slotPatch, reply: slotReply },
  (caller, { params, body }) => saveSlot(caller, params.slot, body),
);

export const DELETE = route(
  { summary: "Delete a slot other than a, b and c", params: slotParams, reply: done },
  (caller, { params }) => deleteSlot(caller, params.slot),
);
