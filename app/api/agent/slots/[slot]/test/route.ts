import { z } from "zod";
import { route } from "@/lib/http/route";
import { slotParams } from "@/lib/providers/slot-schemas";
import { testSlot } from "@/lib/providers/test-slot";

export const POST = route(
  {
    summary: "Make a real call with a slot, and list its provider's models",
    params: slotParams,
    reply: z.object({ ok: z.boolean(), message: z.string(), models: z.array(z.string()) }),
  },
  (caller, { params }) => testSlot(caller, params.slot),
);
