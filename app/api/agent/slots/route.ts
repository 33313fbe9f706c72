import { z } from "zod";
import { route } from "@/lib/http/route";
import { slotReply } from "@/lib/providers/slot-reply";
import { listSlots } from "@/lib/providers/slots";

export const GET = route(
  { summary: "List the model slots, with their keys masked", reply: z.object({ slots: z.array(slotReply) }) },
  async (caller) => ({
    slots: await listSlots(caller),
  }),
);
