import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { importSeeds } from "@/lib/seeds/import-seeds";
import { seedFile } from "@/lib/seeds/seed-file";

export const POST = route(
  {
    summary: "Replace all 11 memory seeds with those of an export",
    description: "A snapshot is taken first. A file that fails validation is a 422, and changes nothing.",
    body: seedFile,
    reply: done,
  },
  (caller, { body }) => importSeeds(caller, body),
);
