import { creditGrant, grantCredits } from "@/lib/billing/grants";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Give a member credits",
    access: "owner",
    params: idParams,
    body: creditGrant,
    example: { usd: 5 },
    reply: done,
  },
  (owner, { params, body }) => grantCredits(owner, params.id, body),
);
