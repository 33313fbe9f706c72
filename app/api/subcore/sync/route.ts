import { route } from "@/lib/http/route";
import { fromPhone, toPhone } from "@/lib/subcore/schemas";
import { pullSeeds, pushSeeds } from "@/lib/subcore/subcore";

export const GET = route(
  { summary: "Fetch the SubCore's seeds, for a phone to keep", reply: toPhone },
  (caller) => pullSeeds(caller),
);

export const POST = route(
  {
    summary: "Send a phone's copy of the seeds, and get the merged ones back",
    description: "A wrong hash is a 422. A copy more than an hour old is a 409: fetch the server's first.",
    body: fromPhone,
    reply: toPhone,
  },
  (caller, { body }) => pushSeeds(caller, body),
);
