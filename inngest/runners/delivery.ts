import { z } from "zod";
import type { Delivery } from "@/lib/jobs/host";

export const delivery: z.ZodType<Delivery> = z.object({
  id: z.string(),
  userId: z.string(),
  job: z.string(),
  delivery: z.int(),
});
