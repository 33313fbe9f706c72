import { PSI } from "@/engine/psi/psi";
import { route } from "@/lib/http/route";
import { boostDimension } from "@/lib/triad/boost";
import { boostOf, boostReply } from "@/lib/triad/schemas";

export const POST = route(
  {
    summary: "Raise or lower a dimension of Ψ, by its index or name",
    body: boostOf(PSI),
    example: { dimension: 0, amount: 0.1 },
    reply: boostReply,
  },
  (caller, { body }) => boostDimension(caller, PSI, body),
);
