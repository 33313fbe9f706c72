import { z } from "zod";
import { itemSchema } from "@/engine/billing/catalogue";
import { listProducts } from "@/lib/billing/prices";
import { route } from "@/lib/http/route";

const product = z.object({
  item: itemSchema,
  priceId: z.string(),
  kind: z.enum(["plan", "support", "credits"]),
  name: z.string(),
  cents: z.number().describe("US cents"),
  interval: z.literal("month").nullable(),
});

export const GET = route(
  { summary: "What is on sale at Stripe", reply: z.object({ products: z.array(product) }) },
  async ({ runtime }) => ({ products: await listProducts(runtime) }),
);
