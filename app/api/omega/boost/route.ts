import { OMEGA } from "@/engine/omega/omega";
import { route } from "@/lib/http/route";
import { boostDimension } from "@/lib/triad/boost";
import { boostOf, boostReply } from "@/lib/triad/schemas";

export const POST = route(
  {
    summary: "Raise or lower a dimension of Ω, by its index or name",
    body: boostOf(OMEGA),
    example: { dimension: 0, amount: 0.1 },
    reply: boostReply,
  },
  (caller, { body }) => boostDimension(caller, OMEGA, body),
);
