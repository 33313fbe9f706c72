import { route } from "@/lib/http/route";
import { listSlots } from "@/lib/providers/slots";

export const GET = route({ summary: "List the model slots, with their keys masked" }, async (caller) => ({
  slots: await listSlots(caller),
}));
