import { route } from "@/lib/http/route";
import { omegaReply } from "@/lib/triad/schemas";
import { readOmega } from "@/lib/triad/state";

export const GET = route(
  { summary: "Read autonomy (Ω): its mode, energies and goals", reply: omegaReply },
  (caller) => readOmega(caller),
);
