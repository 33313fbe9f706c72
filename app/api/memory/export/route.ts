import { route } from "@/lib/http/route";
import { downloadSeeds } from "@/lib/seeds/export-seeds";
import { exportedSeeds } from "@/lib/seeds/seed-file";

export const GET = route(
  { summary: "The 11 memory seeds and their projections, as one file", reply: exportedSeeds },
  (caller) => downloadSeeds(caller),
);
