import { z } from "zod";
import { listModels } from "@/lib/completions/models";
import { route } from "@/lib/http/route";
import { slotReply } from "@/lib/providers/slot-reply";

const model = slotReply
  .pick({ slot: true, label: true, provider: true, model: true, source: true })
  .extend({ contextWindow: z.number().nullable().describe("In tokens; null if it is not known") });

export const GET = route(
  { summary: "List the models that can be called", reply: z.object({ models: z.array(model) }) },
  async (caller) => ({ models: await listModels(caller) }),
);
