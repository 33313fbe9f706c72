import { route } from "@/lib/http/route";
import { seedsReply } from "@/lib/seeds/replies";
import { readSeeds } from "@/lib/seeds/state";

export const GET = route(
  { summary: "The memory seeds, with their checks, attribution, interference and drift", reply: seedsReply },
  (caller) => readSeeds(caller),
);
